// A journal's record can be whole, and still not be one of this study's.
#include <fmt/format.h>

#include <sstream>

#include "analysis/study/study_error.hpp"
#include "analysis/study/task.hpp"
#include "studies/study_test.hpp"

namespace simrun::test {
namespace {

using namespace analysis;

TEST_F(Studies, ARecordOfTheWrongShapeIsRefused) {
    const Words study{"--replications", "2", "--journal", "journal"};
    const std::vector<std::pair<Words, std::string>> cases{
        {{"--measure", "AC1"}, "[[],[],[],[],{}]"},
        {{}, R"([[1],["a","b"],[],[],{}])"},
        {{"--warmup", "auto"}, "[[1],[],[],[],{}]"},
        {{"--warmup", "auto"}, "[[null,1],[],[],[],{}]"},
    };
    for (const auto& [options, record] : cases) {
        folder.write("journal", "");
        ASSERT_EQ(run(mm1, study + options).status, 0);
        const std::string journal = folder.read("journal");
        const std::string heading = journal.substr(0, journal.find('\n'));
        folder.write("journal", fmt::format("{}\n{:016x} {}\n", heading, checksum(record), record));
        expect_refusal(mm1, study + options, "does not fit this study");
    }
}

class OldJournals : public Studies {
protected:
    // Makes the study's journal one of version 1, with these records.
    std::string as_version_one(const std::string& model, const Words& study, const Words& records) const {
        run(model, study);
        const std::string journal = folder.read("journal");
        const std::size_t fingerprint = journal.find(' ', journal.find(' ') + 1);
        std::string old = "simrun-journal 1" + journal.substr(fingerprint, journal.find('\n') + 1 - fingerprint);
        for (const std::string& record : records) {
            old += fmt::format("{:016x} {}\n", checksum(record), record);
        }
        folder.write("journal", old);
        return old;
    }
};

// The first record is of no real run, so it shows that it was used. The second is a mean over nothing.
TEST_F(OldJournals, AreUsedUpToAMeanOverNothing) {
    const std::string model = "Took TABLE 60,0,20,5\n" + one_pass("TABULATE Took");
    const Words study{"--measure", "TB$Took", "--replications", "4", "--journal", "journal"};
    const std::string stored =
        as_version_one(model, study, {"[[100.0],[],[],[],{}]", "[[0.0],[],[],[],{}]", "[[7.0],[],[],[],{}]"});
    EXPECT_EQ(estimate(model, study)["mean"], 70);
    const std::string finished = folder.read("journal");
    EXPECT_TRUE(finished.starts_with(stored));
    EXPECT_EQ(estimate(model, study)["mean"], 70);
    EXPECT_EQ(folder.read("journal"), finished);
}

// After its first round version 1 ran other scenarios, and with several it had other warm-ups.
TEST_F(OldJournals, NeverGiveARecordToAnotherTask) {
    const Words sweep{"--sweep", "Service=0.1,0.2", "--minimize", "FR$Server"};
    for (const Words& study : {sweep, sweep + Words{"--warmup", "auto"}}) {
        const Words journalled = study + Words{"--journal", "journal"};
        folder.write("journal", "");
        const std::string whole = run(mm1, journalled).out;
        std::istringstream lines(folder.read("journal"));
        Words records;
        for (std::string line; records.size() <= 20 && std::getline(lines, line);) {
            records.push_back(line.substr(line.find(' ') + 1));
        }
        records.erase(records.begin());
        records.insert(study == sweep ? records.end() : records.begin(), "[[999.0,1.0],[],[],[],{}]");
        as_version_one(mm1, journalled, records);
        EXPECT_EQ(run(mm1, journalled).out, whole);
    }
}

TEST_F(OldJournals, OfAStrictStudyStillOpen) {
    const std::string stored = R"journal(simrun-journal 1 2e29c9fe07fde112
8c911117d9d15cb6 [[0.0],[],[],[],{}]
50453dda8080d369 [[60.0],[],[],[],{}]
8c911117d9d15cb6 [[0.0],[],[],[],{}]
50453dda8080d369 [[60.0],[],[],[],{}]
8c911117d9d15cb6 [[0.0],[],[],[],{}]
8c911117d9d15cb6 [[0.0],[],[],[],{}]
)journal";
    folder.write("journal", stored);
    const std::string model =
        "Took TABLE 60,0,20,5\n" + one_pass("TEST L (Uniform(1,0,1)),0.7,Past\nTABULATE Took\nPast ADVANCE");
    EXPECT_EQ(
        estimate(model, {"--measure", "TB$Took", "--replications", "6", "--strict", "--journal", "journal"})["mean"],
        60);
    EXPECT_TRUE(folder.read("journal").starts_with(stored));
}

TEST(JournalRecord, RefusesAChecksumThatIsNoWholeNumber) {
    EXPECT_EQ(decode_result(R"([[],[],[],[],{"data.txt":7}])").inputs.at("data.txt"), 7);
    EXPECT_THROW(decode_result(R"([[],[],[],[],{"data.txt":33333333333333333330}])"), StudyError);
}

}  // namespace
}  // namespace simrun::test
