// Laws that hold in any model, tried on seeded random lines of stations. The models keep their own accounts in
// savevalues, apart from the statistics that the program keeps, and the two must agree.
#include <gtest/gtest.h>

#include <array>
#include <iterator>
#include <random>
#include <regex>
#include <sstream>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace simrun::test {
namespace {

constexpr int customers = 300;

// In these texts @ stands for the station's number, % for its number of servers, and ~ for a service time.
struct StationKind {
    const char* take;
    const char* serve;
    const char* give_back;
    const char* has_room;
};

constexpr std::array station_kinds{
    StationKind{"SEIZE Desk@\n", "ADVANCE ~\n", "RELEASE Desk@\n", "F$Desk@=0"},
    StationKind{"ENTER Pool@\n", "ADVANCE ~\n", "LEAVE Pool@\n", "R$Pool@>0"},
    StationKind{"GATE SNF Pool@\nENTER Pool@\n", "ADVANCE ~\n", "LEAVE Pool@\n", "R$Pool@>0"},
    StationKind{"TEST L X$Busy@,%\nSAVEVALUE Busy@+,1\n", "ADVANCE ~\n", "SAVEVALUE Busy@-,1\n", "X$Busy@<%"},
    StationKind{"LINK Line@,FIFO,Go@\nGo@ SEIZE Desk@\n", "ADVANCE ~\n", "RELEASE Desk@\nUNLINK Line@,Go@,1\n",
                "F$Desk@=0"},
    StationKind{"PREEMPT Desk@,PR\n", "ADVANCE ~\n", "RETURN Desk@\n", "F$Desk@=0"},
    StationKind{"ENTER Pool@\n", "SPLIT 2,Part@\nPart@ ADVANCE ~\nASSEMBLE 3\n", "LEAVE Pool@\n", "R$Pool@>0"},
};

class RandomLine {
public:
    explicit RandomLine(unsigned seed) : random_(seed), stations_(1 + below(5)) {
        for (int station = 1; station <= stations_; ++station) {
            add_station(station);
        }
    }

    [[nodiscard]] int stations() const { return stations_; }

    // Every time in the line is a whole number, so ties abound, and the inspector comes when all is at rest.
    [[nodiscard]] std::string text() const {
        return storages_ + "GENERATE (DUniform(2,0,6)),,," + std::to_string(customers) + "\nPRIORITY (RN3@3)\n" +
               line_ + "Last TERMINATE 1\nGENERATE 1,,0.5\n" + inspection_ + "TERMINATE\n";
    }

private:
    int below(unsigned limit) { return static_cast<int>(random_() % limit); }

    void add_station(int station) {
        const StationKind& kind = station_kinds.at(below(station_kinds.size()));
        const std::string servers = std::to_string(1 + below(3));
        const std::string time = "(DUniform(4,0," + std::to_string(1 + below(8)) + "))";
        const auto filled = [&](const std::string& pattern) {
            std::string result;
            for (const char c : pattern) {
                result += c == '@' ? std::to_string(station) : c == '%' ? servers : c == '~' ? time : std::string(1, c);
            }
            return result;
        };
        storages_ += filled("Pool@ STORAGE %\n");
        line_ += filled(std::string("MARK 1\nQUEUE Wait@\n") + kind.take + "DEPART Wait@\nSAVEVALUE Waited@+,MP1\n" +
                        kind.serve + "SAVEVALUE Faults+,((AC1<X$Latest)+(S$Pool@>%))\nSAVEVALUE Latest,AC1\n" +
                        kind.give_back);
        inspection_ += filled(std::string("SAVEVALUE Faults+,((Q$Wait@>0)&(") + kind.has_room + "))\n");
    }

    std::mt19937 random_;
    int stations_;
    std::string storages_;
    std::string line_;
    std::string inspection_;
};

class Laws : public testing::TestWithParam<unsigned> {
protected:
    std::string output_of(const std::string& commands) const {
        folder.write("line.gps", line.text() + commands);
        const Outcome outcome = run_program(folder.path(), {"line.gps"});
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

    std::string last_report_of(const std::string& commands) const {
        const std::string out = output_of(commands);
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

TEST_P(Laws, ClockGoesForwardCapacityHoldsAndNobodyWaitsForNothing) {
    EXPECT_EQ(values_at_end("X$Faults").at(0), 0) << line.text();
}

TEST_P(Laws, RunIsTheSameWhenRepeatedOrSplit) {
    const std::string whole = last_report_of(start + "\n");
    EXPECT_EQ(last_report_of(start + "\n"), whole);
    EXPECT_EQ(last_report_of("STOP ,Last\n" + start + "\nCONTINUE\nSTEP 7\nSTOP ,,OFF\nCONTINUE\n"), whole);
}

INSTANTIATE_TEST_SUITE_P(Seeded, Laws, testing::Range(1U, 41U));

}  // namespace
}  // namespace simrun::test
