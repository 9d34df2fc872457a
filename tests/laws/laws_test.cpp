// Laws that hold in any model, tried on seeded random lines of stations. The models keep their own accounts in
// savevalues, apart from the statistics that the program keeps, and the two must agree.
#include <gtest/gtest.h>

#include <iterator>
#include <regex>
#include <sstream>
#include <string>
#include <vector>

#include "laws/random_line.hpp"
#include "support/program.hpp"

namespace simrun::test {
namespace {

constexpr int customers = RandomLine::customers;

class Laws : public testing::TestWithParam<unsigned> {
protected:
    std::string output_of(const std::string& commands, std::vector<std::string> arguments = {}) const {
        arguments.emplace_back("line.gps");
        folder.write("line.gps", line.text() + commands);
        const Outcome outcome = run_program(folder.path(), arguments);
        EXPECT_EQ(outcome.status, 0) << outcome.err << line.text();
        return outcome.out;
    }

    // The values of the expressions once every customer has left. '@' makes one for each station.
    std::vector<double> values_at_end(const std::string& expression) const {
        std::string commands = start + ",NP\n";
        for (int station = 1; station <= line.stations(); ++station) {
            commands += "SHOW " + std::regex_replace(expression, std::regex("@"), std::to_string(station)) + "\n";
        }
        std::istringstream printed(output_of(commands));
        std::vector<double> values{std::istream_iterator<double>(printed), {}};
        EXPECT_EQ(values.size(), line.stations());
        return values;
    }

    std::string last_report_of(const std::string& commands, const std::vector<std::string>& arguments = {}) const {
        const std::string out = output_of(commands, arguments);
        return out.substr(out.rfind("START TIME"));
    }

    const RandomLine line{GetParam()};
    const std::string start = "START " + std::to_string(customers);
    ScratchFolder folder;
};

TEST_P(Laws, EveryCustomerPassesEveryStationOnce) {
    for (const double passed : values_at_end("(QC$Wait@-Q$Wait@)")) {
        EXPECT_EQ(passed, customers) << line.text();
    }
}

TEST_P(Laws, MeanQueueLengthIsTotalWaitOverTime) {
    for (const double difference : values_at_end("(QA$Wait@#AC1-X$Waited@)")) {
        EXPECT_NEAR(difference, 0, 1e-6) << line.text();
    }
}

// Contents change only at whole times, so the inspector's sums are exact areas.
TEST_P(Laws, MeanContentsAreTheAreaOverTime) {
    for (const double difference : values_at_end("Abs(SA$Pool@#AC1-X$Used@)+Abs(CA$Line@#AC1-X$Linked@)+"
                                                 "Abs(FR$Desk@#AC1/1000-X$Owned@)")) {
        EXPECT_NEAR(difference, 0, 1e-6) << line.text();
    }
}

TEST_P(Laws, BlocksHoldAllWhoWereMadeAndNotDestroyed) {
    EXPECT_EQ(values_at_end("X$Miscounted").at(0), 0) << line.text();
}

TEST_P(Laws, ClockNeverGoesBack) {
    EXPECT_EQ(values_at_end("X$Backward").at(0), 0) << line.text();
}

TEST_P(Laws, ContentsStayWithinCapacity) {
    EXPECT_EQ(values_at_end("X$Overfull").at(0), 0) << line.text();
}

TEST_P(Laws, NobodyWaitsForWhatWouldAdmitThem) {
    EXPECT_GT(values_at_end("X$Waited@").at(0), 0) << line.text();
    EXPECT_EQ(values_at_end("X$Neglected").at(0), 0) << line.text();
}

TEST_P(Laws, RunIsTheSameWhenRepeatedSplitOrTraced) {
    const std::string whole = last_report_of(start + "\n");
    EXPECT_EQ(last_report_of(start + "\n"), whole);
    EXPECT_EQ(last_report_of("STOP ,Last\n" + start + "\nCONTINUE\nSTEP 7\nSTOP ,,OFF\nCONTINUE\n"), whole);
    EXPECT_EQ(last_report_of(start + "\n", {"--trace", "--trace-chains", "--trace-until", "200", "--trace-file", "t"}),
              whole);
    EXPECT_NE(folder.read("t").find("SAVEVALUE"), std::string::npos);
}

INSTANTIATE_TEST_SUITE_P(Seeded, Laws, testing::Range(0U, 3 * static_cast<unsigned>(station_kinds.size())));

}  // namespace
}  // namespace simrun::test
