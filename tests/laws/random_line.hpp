// A seeded random line of stations. It keeps its own counts in savevalues, apart from the program's statistics.
#pragma once

#include <array>
#include <random>
#include <sstream>
#include <string>

namespace simrun::test {

// In these texts @ stands for the station's number, % for its number of servers, and ~ for a random time.
struct StationKind {
    const char* take;
    const char* give_back;
    const char* has_room;  // true when one who waits should have been let in
    // How many may be between taking and giving back. Those who are preempted still count.
    const char* most_inside = "1";
    const char* serve = "ADVANCE ~\n";
    const char* disturbance = "";  // the path of a transaction that keeps coming back
};

inline constexpr std::array station_kinds{
    StationKind{"SEIZE Desk@\n", "RELEASE Desk@\n", "F$Desk@=0"},
    StationKind{"ENTER Pool@\n", "LEAVE Pool@\n", "R$Pool@>0", "%"},
    StationKind{"ASSIGN Need,(DUniform(3,1,%))\nSAVEVALUE Small@+,(P$Need=1)\nENTER Pool@,P$Need\n"
                "SAVEVALUE Small@-,(P$Need=1)\n",
                "LEAVE Pool@,P$Need\n", "R$Pool@=%|R$Pool@>0&X$Small@>0", "%"},

    StationKind{"GATE SNF Pool@\nENTER Pool@\n", "LEAVE Pool@\n", "R$Pool@>0", "%"},
    StationKind{"GATE NU Desk@\nSEIZE Desk@\n", "RELEASE Desk@\nBUFFER\n", "F$Desk@=0"},
    StationKind{"GATE LR Shut@\nLOGIC S Shut@\n", "LOGIC R Shut@\n", "LS$Shut@=0"},
    StationKind{"TEST L X$Busy@,%\nSAVEVALUE Busy@+,1\n", "SAVEVALUE Busy@-,1\n", "X$Busy@<%", "%"},
    StationKind{"TEST E BV$Free@,1\nJOIN Crew@\n", "REMOVE Crew@\n", "GT$Crew@<%", "%"},
    StationKind{"TRANSFER BOTH,One@,Two@\nOne@ SEIZE Desk@\nASSIGN Got,Desk@\nTRANSFER ,Go@\nTwo@ SEIZE Spare@\n"
                "ASSIGN Got,Spare@\nGo@ ADVANCE 0\n",
                "RELEASE P$Got\n", "F$Desk@=0|F$Spare@=0", "2"},

    StationKind{"LINK Line@,FIFO,Go@\nGo@ SEIZE Desk@\n", "RELEASE Desk@\nUNLINK Line@,Go@,1\n", "F$Desk@=0"},
    StationKind{"ASSIGN Size,~\nLINK Line@,P$Size,Go@\nGo@ SEIZE Desk@\n", "RELEASE Desk@\nUNLINK Line@,Go@,1,BACK\n",
                "F$Desk@=0"},
    StationKind{"Try@ GATE SF Pool@,Go@\nLINK Line@,LIFO\nGo@ ENTER Pool@\n", "LEAVE Pool@\nUNLINK Line@,Try@,ALL\n",
                "R$Pool@>0", "%"},

    StationKind{"PREEMPT Desk@,PR\n", "RETURN Desk@\n", "F$Desk@=0", "300"},
    StationKind{"SEIZE Desk@\n", "RELEASE Desk@\n", "F$Desk@=0", "1", "ADVANCE ~\n",
                "PREEMPT Desk@\nADVANCE ~\nRETURN Desk@\n"},
    StationKind{"SEIZE Desk@\n", "RELEASE Desk@\n", "F$Desk@=0", "300",
                "ASSIGN Left,~\nTRANSFER ,Work@\nLost@ SEIZE Desk@\nWork@ LOGIC S Working@\nADVANCE P$Left\n"
                "LOGIC R Working@\n",
                "GATE LS Working@\nLOGIC R Working@\nPREEMPT Desk@,,Lost@,Left,RE\nADVANCE ~\nRETURN Desk@\n"},

    StationKind{"SEIZE Desk@\n", "RELEASE Desk@\n", "F$Desk@=0&FV$Desk@", "1", "ADVANCE ~\n",
                "FUNAVAIL Desk@\nADVANCE ~\nFAVAIL Desk@\n"},
    StationKind{"PREEMPT Desk@,PR\n", "RETURN Desk@\n", "F$Desk@=0&FV$Desk@", "300", "ADVANCE ~\n",
                "FUNAVAIL Desk@,CO,,,CO\nADVANCE ~\nFAVAIL Desk@\n"},
    StationKind{"GATE FV Desk@\nSEIZE Desk@\n", "RELEASE Desk@\n", "F$Desk@=0&FV$Desk@", "1", "ADVANCE ~\n",
                "FUNAVAIL Desk@,CO,,,,,CO\nADVANCE ~\nFAVAIL Desk@\n"},
    StationKind{"ENTER Pool@\n", "LEAVE Pool@\n", "R$Pool@>0&SV$Pool@", "%", "ADVANCE ~\n",
                "SUNAVAIL Pool@\nADVANCE ~\nSAVAIL Pool@\n"},

    StationKind{"ENTER Pool@\n", "LEAVE Pool@\n", "R$Pool@>0", "%",
                "SAVEVALUE Alive+,2\nSPLIT 2,Part@\nPart@ ADVANCE ~\nSAVEVALUE Alive-,1\nASSEMBLE 3\n"
                "SAVEVALUE Alive+,1\n"},
    StationKind{"ENTER Pool@\n", "LEAVE Pool@\n", "R$Pool@>0", "%",
                "SAVEVALUE Alive+,2\nSPLIT 2,Part@\nPart@ ADVANCE ~\nGATHER 3\nADVANCE ~\nSAVEVALUE Alive-,1\n"
                "ASSEMBLE 3\nSAVEVALUE Alive+,1\n"},
    StationKind{"ENTER Pool@\n", "LEAVE Pool@\n", "R$Pool@>0", "%",
                "SAVEVALUE Alive+,1\nSPLIT 1,Part@\nADVANCE ~\nOne@ MATCH Two@\nTRANSFER ,Go@\nPart@ ADVANCE ~\n"
                "Two@ MATCH One@\nGo@ SAVEVALUE Alive-,1\nASSEMBLE 2\nSAVEVALUE Alive+,1\n"},
};

// Every time in the line is a whole number, so there are many ties. An inspector comes halfway between them.
class RandomLine {
public:
    static constexpr int customers = 300;

    // The seeds take the kinds in turn for the first station, which is the busiest.
    explicit RandomLine(unsigned seed) : random_(seed), stations_(1 + below(5)) {
        add_station(1, station_kinds.at(seed % station_kinds.size()), 12);
        for (int station = 2; station <= stations_; ++station) {
            const StationKind& kind = station_kinds.at(below(station_kinds.size()));
            add_station(station, kind, 1 + below(8));
        }
    }

    [[nodiscard]] int stations() const { return stations_; }

    [[nodiscard]] std::string text() const {
        const std::string blocks = "GENERATE (DUniform(2,0,6)),,," + std::to_string(customers) +
                                   "\nSAVEVALUE Alive+,1\nPRIORITY (RN3@3)\n" + line_ +
                                   "SAVEVALUE Alive-,1\nLast TERMINATE 1\n" + disturbances_;
        return definitions_ + blocks + "GENERATE 1,,0.5\nSAVEVALUE AllFound+,(X$Alive=" + census_of(blocks) + ")\n" +
               inspection_ + "TERMINATE\n";
    }

private:
    int below(unsigned limit) { return static_cast<int>(random_() % limit); }

    // The contents of all blocks. The model counts a part as destroyed from the moment it enters an ASSEMBLE.
    static std::string census_of(const std::string& blocks) {
        std::string sum = "0";
        std::istringstream lines(blocks);
        int number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            sum += line.starts_with("ASSEMBLE") ? "" : "+W" + std::to_string(number);
        }
        return sum;
    }

    void add_station(int station, const StationKind& kind, int longest_time) {
        const std::string servers = std::to_string(1 + below(3));
        const std::string time = "(DUniform(4,0," + std::to_string(longest_time) + "))";
        const auto filled = [&](const std::string& pattern) {
            std::string result;
            for (const char c : pattern) {
                result += c == '@' ? std::to_string(station) : c == '%' ? servers : c == '~' ? time : std::string(1, c);
            }
            return result;
        };
        definitions_ += filled("Pool@ STORAGE %\nFree@ BVARIABLE GT$Crew@<%\n");
        line_ += filled(std::string("MARK 1\nQUEUE Wait@\n") + kind.take +
                        "DEPART Wait@\nSAVEVALUE Waited@+,MP1\nSAVEVALUE Inside@+,1\n"
                        "SAVEVALUE Fitted@+,(X$Inside@<=" +
                        kind.most_inside + "&S$Pool@<=%)\n" + kind.serve +
                        "SAVEVALUE InOrder@+,(AC1>=X$Latest)\nSAVEVALUE Latest,AC1\nSAVEVALUE Inside@-,1\n" +
                        kind.give_back);
        if (*kind.disturbance != '\0') {
            disturbances_ +=
                filled(std::string("GENERATE ,,,1\nSAVEVALUE Alive+,1\nAgain@ ADVANCE (DUniform(5,1,20))\n") +
                       kind.disturbance + "TRANSFER ,Again@\n");
        }
        inspection_ += filled(std::string("SAVEVALUE WellServed@+,((Q$Wait@>0&(") + kind.has_room +
                              ")|FI$Desk@&FV$Desk@&F$Desk@=0)=0)\n"
                              "SAVEVALUE Used@+,S$Pool@\nSAVEVALUE Linked@+,CH$Line@\nSAVEVALUE Owned@+,F$Desk@\n");
    }

    std::mt19937 random_;
    int stations_;
    std::string definitions_;
    std::string line_;
    std::string disturbances_;
    std::string inspection_;
};

}  // namespace simrun::test
