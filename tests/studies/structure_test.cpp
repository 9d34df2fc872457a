// Setting and sweeping what a translation builds in: the size of an array, and the arguments of instances.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "studies/study_test.hpp"

namespace simrun::test {
namespace {

using testing::ElementsAre;

// One token passes all sections. Section K takes K, plus its Extra.
constexpr const char* sections = R"(Section COMPONENT In,Out,Time
Extra EQU 0
Pass TRANSITION T In,Out,(Time+Extra)
ENDCOMPONENT
Sections EQU 4
Joint[0..Sections] PLACE
Part[K=1..Sections] INSTANCE Section,Joint[K-1],Joint[K],K
GENERATE ,,,1
PUT Joint[0]
TAKE Joint[Sections]
TERMINATE 1
START 1
)";

class Structures : public Studies {
protected:
    [[nodiscard]] double end_time(const std::string& model, const Words& options) const {
        return json(model, options)["reports"][0]["end_time"];
    }

    // Of the first measure, by scenario.
    [[nodiscard]] std::vector<double> means(const std::string& model, const Words& options) const {
        const Json study = json(model, options + Words{"--replications", "2"});
        std::vector<double> found;
        for (const Json& scenario : study["scenarios"]) {
            found.push_back(scenario["measures"][0]["mean"]);
        }
        return found;
    }
};

TEST_F(Structures, SetChangesASize) {
    EXPECT_EQ(end_time(sections, {}), 10);
    EXPECT_EQ(end_time(sections, {"--set", "Sections=10000"}), 50'005'000);
    EXPECT_EQ(end_time(sections, {"--set", "equ$sections=2"}), 3);
    EXPECT_EQ(end_time(std::string("Half EQU 1\nSize EQU 2#Half\nGENERATE ,,,1\nWait[1..Size] ADVANCE Size\n") +
                           "TERMINATE 1\nSTART 1",
                       {"--set", "Half=3"}),
              36);
}

TEST_F(Structures, SetReachesOneMemberOrAll) {
    EXPECT_EQ(end_time(sections, {"--set", "Part[3].Time=100"}), 107);
    EXPECT_EQ(end_time(sections, {"--set", "Part.Time=0.5"}), 2);
    EXPECT_EQ(end_time(sections, {"--set", "Part[2].Time=10", "--set", "Part.Time=1"}), 13);
    EXPECT_EQ(end_time(sections, {"--set", "Part.Extra=10", "--set", "Part[1].Extra=0"}), 40);
    EXPECT_EQ(end_time(sections, {"--set", "Sections=6", "--set", "Part[6].Time=0"}), 15);
}

TEST_F(Structures, AnArgumentCanBeASizeOrADefaultOrAVariable) {
    const std::string model =
        "Row COMPONENT Size,Time=2\nWait[1..Size] ADVANCE Time\nENDCOMPONENT\n"
        "Usual EQU 3\nGENERATE ,,,1\nMain INSTANCE Row,Usual\nTERMINATE 1\nSTART 1\n";
    EXPECT_EQ(end_time(model, {"--set", "Usual=4"}), 8);
    EXPECT_THAT(means(model, {"--measure", "AC1", "--sweep", "Main.Size=1,5", "--sweep", "Main.Time=1,10"}),
                ElementsAre(1, 10, 5, 50));
}

TEST_F(Structures, AnArgumentIsSetForOneImplementationOrAll) {
    const std::string model =
        "One COMPONENT In,Time\nWork TRANSITION T In,,Time,,(CountDown(1))\nENDCOMPONENT\n"
        "Two COMPONENT In,Time\nWork TRANSITION T In,,(2#Time),,(CountDown(1))\nENDCOMPONENT\n"
        "Mode EQU 1\nIn PLACE 1,,1\nPipe INSTANCE (One,Two),Mode,In,3\nSTART 1\n";
    const Words both{"--measure", "AC1", "--sweep", "Mode=1,2"};
    EXPECT_THAT(means(model, both + Words{"--set", "Pipe.Time=5"}), ElementsAre(5, 10));
    EXPECT_THAT(means(model, both + Words{"--set", "Pipe.Two.Time=5"}), ElementsAre(3, 10));
}

TEST_F(Structures, EachScenarioHasItsOwnStructure) {
    EXPECT_THAT(means(sections, {"--measure", "AC1", "--sweep", "Sections=2,4,10", "--sweep", "Part.Extra=0,1"}),
                ElementsAre(3, 5, 10, 14, 55, 65));
    EXPECT_THAT(means(sections, {"--measure", "ETT$Part[Sections].Pass", "--sweep", "Sections=1..3"}),
                ElementsAre(1, 2, 3));
    EXPECT_THAT(means(sections, {"--measure", "ETT$Part[7].Pass", "--sweep", "Sections=7,8"}), ElementsAre(7, 7));
    EXPECT_THAT(means(sections, {"--measure", "AC1", "--set", "Sections=2", "--sweep", "Part[2].Time=5,6"}),
                ElementsAre(6, 7));
}

TEST_F(Structures, AScenarioReadsTheIncludedFiles) {
    folder.write("line.txt", sections);
    EXPECT_THAT(means("INCLUDE \"line.txt\"", {"--measure", "AC1", "--sweep", "Sections=2,3"}), ElementsAre(3, 6));
}

TEST_F(Structures, AJournalBelongsToItsSizes) {
    const Words study{"--measure", "AC1", "--sweep", "Part.Time=1,2", "--journal", "journal"};
    EXPECT_THAT(means(sections, study), ElementsAre(4, 8));
    EXPECT_THAT(means(sections, study), ElementsAre(4, 8));
    expect_refusal(sections, study + Words{"--replications", "2", "--set", "Sections=5"}, "other options");
}

TEST_F(Structures, AWrongScenarioIsRefusedBeforeAnyRuns) {
    expect_refusal(sections, {"--sweep", "Sections=2,2.5"}, "with Sections=2.5, the model has an error\nmodel.gps:6:");
    expect_refusal(sections, {"--sweep", "Sections=2,1000000"}, "more than 1000000 statements", 4);
    expect_refusal(sections, {"--sweep", "Sections=4,2", "--set", "Part[3].Time=1"},
                   "with Sections=2, the model has no PART[3].TIME to set");
    expect_refusal(sections, {"--sweep", "Sections=4,2", "--measure", "EP$Joint[3]"},
                   "with Sections=2, EP$Joint[3] cannot be measured: there is no JOINT[3]");
}

TEST_F(Structures, SetRefusesWhatIsNotThere) {
    expect_refusal(sections, {"--set", "Part[5].Time=1"}, "there is no PART[5].TIME");
    expect_refusal(sections, {"--set", "Part.Tim=1"}, "the model has PART.EXTRA, PART.TIME, SECTIONS");
    expect_refusal(sections, {"--set", "Part[=1"}, "defines PART[");
    expect_refusal(sections, {"--set", "Part[1].In=1"}, "IN is used as a place, but instance PART[1] passes", 1);
}

}  // namespace
}  // namespace simrun::test
