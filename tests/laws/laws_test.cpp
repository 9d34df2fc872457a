// Laws that hold in any model, tried on seeded random lines of stations. The models keep their own counts in
// savevalues, apart from the statistics that the program keeps, and the two must agree.
#include <gtest/gtest.h>

#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <string>
#include <vector>

#include "laws/random_line.hpp"
#include "support/program.hpp"

namespace simrun::test {
namespace {

// Two expressions that are equal once every customer has left. '@' stands for the number of each station.
struct Law {
    const char* name;
    const char* left;
    const char* right;
    bool may_be_zero = false;  // only at a station that has no such entity, or where nobody waited
};

// A savevalue that is never written is 0. So the models count the times that a law held, not the times that it broke.
// N$Last is the number of customers, and AC1 that of inspections, since there is one in each unit of time.
constexpr std::array laws{
    Law{"every customer passes every station once", "QC$Wait@-Q$Wait@", "N$Last"},
    Law{"the mean queue length is the total wait over the time", "QA$Wait@#AC1", "X$Waited@", true},
    // Contents change only at whole times, so the inspector's sums are exact areas.
    Law{"the mean content of a storage is the area over the time", "SA$Pool@#AC1", "X$Used@", true},
    Law{"the mean length of a user chain is the area over the time", "CA$Line@#AC1", "X$Linked@", true},
    Law{"the utilisation of a facility is the area over the time", "FR$Desk@#AC1/1000", "X$Owned@", true},
    Law{"the blocks hold all who were made and not destroyed", "X$AllFound", "AC1"},
    Law{"the clock never goes back", "X$InOrder@", "N$Last"},
    Law{"the run ends when the last customer is served", "X$Latest", "AC1"},
    Law{"contents stay within the capacity", "X$Fitted@", "N$Last"},
    Law{"nobody waits for what would admit them", "X$WellServed@", "AC1"},
};

class Laws : public testing::TestWithParam<unsigned> {
protected:
    // The last report, followed by the two sides of each law at each station.
    [[nodiscard]] std::string results_of(const std::string& commands, std::vector<std::string> arguments = {}) const {
        std::string model = line.text() + commands + "SHOW N$Last\nSHOW X$Waited1\n";
        for (int station = 1; station <= line.stations(); ++station) {
            for (const Law& law : laws) {
                const std::string shows = std::string("SHOW ") + law.left + "\nSHOW " + law.right + "\n";
                model += boost::replace_all_copy(shows, "@", std::to_string(station));
            }
        }
        folder.write("line.gps", model);
        arguments.emplace_back("line.gps");
        const Outcome outcome = run_program(folder.path(), arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out.substr(outcome.out.rfind("START TIME"));
    }

    void expect_laws_in(const std::string& results) const {
        const std::vector<double> numbers = last_numbers(results, 2 + 2 * laws.size() * line.stations());
        auto number = numbers.begin();
        EXPECT_EQ(*number++, RandomLine::customers);
        EXPECT_GT(*number++, 0) << "a line in which nobody waits proves little";
        for (int station = 1; station <= line.stations(); ++station) {
            for (const Law& law : laws) {
                const double left = *number++;
                const double right = *number++;
                EXPECT_NEAR(left, right, 1e-6) << law.name << ", at station " << station;
                EXPECT_TRUE(law.may_be_zero || left > 0) << law.name << ", at station " << station;
            }
        }
    }

    const RandomLine line{GetParam()};
    ScratchFolder folder;
};

TEST_P(Laws, HoldWhetherTheRunIsWholeSplitOrTraced) {
    SCOPED_TRACE(line.text());
    const std::string start = "START " + std::to_string(RandomLine::customers) + "\n";
    const std::string whole = results_of(start);
    expect_laws_in(whole);
    EXPECT_EQ(results_of("STOP ,Last\n" + start + "CONTINUE\nSTEP 7\nSTOP ,,OFF\nCONTINUE\n"), whole);
    EXPECT_EQ(results_of(start, {"--trace", "--trace-chains", "--trace-until", "200", "--trace-file", "t"}), whole);
    EXPECT_NE(folder.read("t").find("SAVEVALUE"), std::string::npos);
}

INSTANTIATE_TEST_SUITE_P(Seeded, Laws, testing::Range(0U, 3 * static_cast<unsigned>(station_kinds.size())));

}  // namespace
}  // namespace simrun::test
