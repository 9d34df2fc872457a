#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "debugging/terminal.hpp"

namespace simrun::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// Transaction n arrives at 10n. The first is served until 35, the second until 60, and the third until 85.
constexpr std::string_view shop = R"(GENERATE 10
ASSIGN Size,(XN1#2)
QUEUE Line
Take SEIZE Desk
DEPART Line
ADVANCE 25
Give RELEASE Desk
TERMINATE 1
START 3,NP
SHOW AC1
)";

TEST(Console, PausesBeforeTheFirstMoveAndThenPerformsTheRest) {
    Terminal terminal(shop);
    EXPECT_THAT(terminal.greeting(),
                HasSubstr("time 10.000, termination count 3: transaction 1 is ready to try block 1"));
    EXPECT_EQ(terminal.enter("continue"), "85.0000000\nthe model's own commands are done\n");
    terminal.press("\x04");
    EXPECT_EQ(terminal.finish(), 0);
}

// Each is typed at another point of the first transaction's way. The third still leaves at 85.
TEST(Console, ATypedBlockThatFailsLeavesTheTransactionWhereItWas) {
    for (const std::string block : {"RELEASE Dsk", "ASSIGN 1,P9", "ADVANCE (0-1)", "DEPART Nowhere", "TRANSFER ,(P9)",
                                    "TEST E P9,1", "PRIORITY P9", "SPLIT P9", "LINK Shelf,FIFO,(P9)", "TERMINATE P9",
                                    "SAVEVALUE Sum,(1/0)", "LOOP 9,Take", "SEIZE P9", "PREEMPT P9", "ASSEMBLE P9",
                                    "QUEUE Line,P9", "TRANSFER SBR,(P9),1", "EXECUTE (P9)", "GATE U P9"}) {
        SCOPED_TRACE(block);
        Terminal terminal(shop);
        for (int steps = 0; steps < 3; ++steps) {
            EXPECT_THAT(terminal.enter(block), HasSubstr("error"));
            terminal.enter("step 2");
        }
        EXPECT_THAT(terminal.enter("continue"), StartsWith("85.0000000\n"));
    }
}

// At the breakpoint, transaction 1 owns Desk, 2 waits for it, 3 and 4 are on Shelf, and all are in the group Team.
TEST(Console, ATypedBlockThatFailsChangesNothingInTheReport) {
    const std::string model =
        "Bin PLACE ALL,P$Due\nGENERATE 10\nJOIN Team\nASSIGN 1,5\nASSIGN (XN1+3),1\nTEST LE XN1,2,Park\n"
        "SEIZE Desk\nADVANCE 35\nGive RELEASE Desk\nADVANCE 100\nDone TERMINATE\nPark LINK Shelf,FIFO\n"
        "GENERATE 95\nSAVEVALUE Late,1\nTERMINATE 1\nSTART 1,,,1\n";
    const auto report_after = [&](const std::string& line) {
        Terminal terminal(model);
        terminal.enter("break Give");
        terminal.enter("continue");
        terminal.enter("delete all");
        if (!line.empty()) {
            EXPECT_THAT(terminal.enter(line), HasSubstr("error"));
        }
        const std::string shown = terminal.enter("continue");
        return shown.substr(shown.find("START TIME"));
    };
    const std::string untouched = report_after("");
    ASSERT_THAT(untouched, HasSubstr("SHELF"));
    for (const std::string line : {"SPLIT 2,999",
                                   "SPLIT 3,(P9+12),9",
                                   "SPLIT 2,Done,P9",
                                   "FUNAVAIL Desk,RE,999",
                                   "FUNAVAIL Desk,,,P9",
                                   "FUNAVAIL Desk,,,,,,RE,999",
                                   "FUNAVAIL Other,,,,,,RE,999",
                                   "RELEASE Other",
                                   "GATE U Zed,999",
                                   "DEPART 7",
                                   "SAVEVALUE Late,(1/0)",
                                   "QUEUE Other,P9",
                                   "LOOP 1,999",
                                   "ASSIGN 9,P9",
                                   "TRANSFER SBR,Done,P9",
                                   "DISPLACE 2,Done,P9",
                                   "DISPLACE 5,999",
                                   "UNLINK Shelf,Done,5,,,999",
                                   "UNLINK Shelf,Done,5,BACK,,999",
                                   "UNLINK Shelf,Done,ALL,6,1",
                                   "UNLINK Other,Done,1,,,999",
                                   "REMOVE Team,9,,,,999",
                                   "REMOVE Other,,,,,999",
                                   "ALTER Team,9,1,7,,,999",
                                   "SELECT U 1,1,5,,,999",
                                   "LINK Other,P9",
                                   "TERMINATE",
                                   "PUT Bin"}) {
        SCOPED_TRACE(line);
        EXPECT_EQ(report_after(line), untouched);
    }
}

// One arrives at every tenth time from 10 to 470, whatever becomes of the first.
TEST(Console, ATypedBlockDoesNotEndTheArrivals) {
    const std::string model =
        "Bin PLACE ALL\nGENERATE 10\nADVANCE 5\nOut TERMINATE\nGENERATE 475\nTERMINATE 1\nSTART 1,NP\nSHOW N1\n";
    for (const std::string line :
         {"TRANSFER ,Out", "TERMINATE", "LINK Shelf,FIFO", "ASSEMBLE 2", "DISPLACE 1,Out", "DISPLACE 99,Out,,Out",
          "UNLINK Shelf,Out,1,,,Out", "PUT Bin", "ADVANCE 100", "EXECUTE Out", "SPLIT 1", "TEST E 1,2,Out"}) {
        SCOPED_TRACE(line);
        Terminal terminal(model);
        EXPECT_THAT(terminal.enter(line), Not(HasSubstr("error")));
        EXPECT_THAT(terminal.enter("continue"), StartsWith("47.0000000\n"));
    }
}

TEST(Console, Steps) {
    Terminal terminal(shop);
    EXPECT_THAT(terminal.enter("step"), AllOf(HasSubstr("1  GENERATE 10\n"), HasSubstr("ready to try block 2")));
    EXPECT_THAT(terminal.enter("STEP 2"), AllOf(HasSubstr("3  QUEUE Line\n"), HasSubstr("ready to try block 4")));
    EXPECT_THAT(terminal.enter("step 1000"), HasSubstr("TERMINATE 1\n85.0000000\n"));
}

TEST(Console, BreaksAtBlocksTimesAndConditions) {
    Terminal terminal(shop);
    terminal.enter("break take if P$Size = 4");
    terminal.enter("break if Q$Line = 2");
    terminal.enter("break at 41");
    EXPECT_THAT(terminal.enter("continue"), ContainsRegex("breakpoint 1: .*time 20.000.*transaction 2 .* block 4"));
    EXPECT_THAT(terminal.enter("continue"), ContainsRegex("breakpoint 2: .*time 30.000.*transaction 3"));
    terminal.enter("delete 2");
    EXPECT_THAT(terminal.enter("continue"), ContainsRegex("breakpoint 3: .*time 50.000"));
    EXPECT_EQ(terminal.enter("breakpoints"), "breakpoint 1: take if P$Size = 4\n");
    terminal.enter("break line 7");
    EXPECT_THAT(terminal.enter("continue"), ContainsRegex("time 60.000.*transaction 2 .* block 7"));
}

TEST(Console, ShowsWhoWaitsForWhom) {
    Terminal terminal(shop);
    terminal.enter("break Give");
    terminal.enter("break at 30");
    terminal.enter("continue");
    EXPECT_EQ(terminal.enter("why 2"),
              "transaction 2 was refused by block 4 (line 4: TAKE SEIZE Desk)\n"
              "  and waits for facility DESK, which transaction 1 owns; it is number 1 of 1 in line\n"
              "transaction 1 is in block 6 (line 6: ADVANCE 25) until time 35.000\n");
    terminal.enter("continue");
    EXPECT_THAT(terminal.enter("why 3"), HasSubstr("number 2 of 2 in line"));
    EXPECT_THAT(terminal.enter("transaction 3"), HasSubstr("in queue LINE since time 30.000\n  P$SIZE = 6\n"));
    EXPECT_THAT(terminal.enter("transaction 1"), HasSubstr("owns facility DESK"));
    EXPECT_THAT(terminal.enter("chains"), ContainsRegex(R"(\[1,now,6,0,7] +\[4,40.000,-,0,1] +\[2,-,3,0,4])"));
    EXPECT_THAT(terminal.enter("view queues"), ContainsRegex("LINE +2 +2 +3 +1 "));
}

// Transaction n arrives at 10n. The first leaves at 45, and the third, who has waited, gets its units.
TEST(Console, KnowsWhoHoldsAStorage) {
    Terminal terminal("Bay STORAGE 5\nGENERATE 10\nENTER Bay,2\nADVANCE 35\nLEAVE Bay,2\nTERMINATE 1\nSTART 9\n");
    terminal.enter("break at 50");
    terminal.enter("continue");
    EXPECT_EQ(terminal.enter("why 4"),
              "transaction 4 was refused by block 2 (line 3: ENTER Bay,2)\n"
              "  and waits for storage BAY, which has 1 of 5 units free; it needs 2; it is number 1 of 1 in line\n"
              "transaction 2 holds 2 of its units, and is in block 3 (line 4: ADVANCE 35) until time 55.000\n"
              "transaction 3 holds 2 of its units, and is in block 3 (line 4: ADVANCE 35) until time 80.000\n");
    EXPECT_THAT(terminal.enter("transaction 3"), HasSubstr("holds 2 of the units of storage BAY"));
}

TEST(Console, FindsADeadlock) {
    Terminal terminal(
        "GENERATE ,,,1\nSEIZE Fork\nADVANCE 1\nSEIZE Knife\nTERMINATE 1\n"
        "GENERATE ,,,1\nSEIZE Knife\nADVANCE 1\nSEIZE Fork\nTERMINATE 1\nSTART 1\n");
    EXPECT_THAT(terminal.enter("continue"), HasSubstr("no event is left"));
    EXPECT_THAT(terminal.enter("why 1"),
                ContainsRegex("KNIFE, which transaction 2 .*FORK, which transaction 1 .*deadlock"));
}

TEST(Console, LosesNothingByAMistake) {
    Terminal terminal(shop);
    EXPECT_THAT(terminal.enter("contine"), HasSubstr("did you mean the console's command continue?"));
    for (const char* mistake :
         {"START (",      "why",           "why 99",       "break",          "break 99",   "break Tak",
          "break line 9", "break at soon", "break at nan", "break 3 when 1", "break 3 if", "break if Q$Lin",
          "delete 1",     "view all",      "print",        "print RN1",      "print 1/0",  "step 0",
          "quit now",     "help nothing"}) {
        EXPECT_THAT(terminal.enter(mistake), HasSubstr("error: ")) << mistake;
    }
    EXPECT_THAT(terminal.enter("continue"), StartsWith("85.0000000\n"));
}

TEST(Console, TakesGpss) {
    Terminal terminal(shop);
    terminal.enter("View EQU 20");
    terminal.press("PROCEDURE Twice(Amount) \\\n");
    terminal.read_through("...> ");
    terminal.press("RETURN 2 # Amount;\n");
    terminal.read_to_prompt();
    EXPECT_EQ(terminal.enter("print Twice(View) ; a comment"), "40\n");
    terminal.enter("STOP ,Give");
    EXPECT_THAT(terminal.enter("continue"), StartsWith("time 35.000"));
    terminal.press("EXIT\n");
    EXPECT_EQ(terminal.finish(), 0);
}

TEST(Console, EditsRecallsAndCompletes) {
    Terminal terminal(shop);
    terminal.enter("Цена EQU 7");
    EXPECT_EQ(terminal.enter("pri\x01\x0Bprin\tЦе\t+Q$Li\t"), "7\n");  // Ctrl-A and Ctrl-K clear the line
    EXPECT_EQ(terminal.enter("\x1B[A+1"), "8\n");                      // the up arrow
    terminal.press("wh\t");
    EXPECT_THAT(terminal.read_to_prompt(), HasSubstr("where  why"));
}

TEST(Console, CtrlCPausesARun) {
    Terminal terminal("GENERATE ,,,1\nOPEN \".\"\nRound ADVANCE 1\nTRANSFER ,Round\nSTART 1\n");
    // The stream's warning shows that the run is under way.
    terminal.press("continue\n");
    terminal.read_through("warning");
    terminal.press("\x03");
    EXPECT_THAT(terminal.read_to_prompt(), ContainsRegex("interrupted\ntime [0-9.]+, termination count 1"));
    EXPECT_THAT(terminal.enter("step"), HasSubstr("STATEMENT"));
}

TEST(Console, CtrlCDropsAHalfTypedLine) {
    Terminal terminal(shop);
    terminal.press("qui");
    terminal.read_through("qui");
    terminal.wait_until_idle();
    terminal.press("\x03");
    terminal.read_to_prompt();
    EXPECT_THAT(terminal.enter("continue"), StartsWith("85.0000000\n"));
}

// Firing n ends at time n.
constexpr std::string_view turning_net =
    "Spot PLACE ,,1\nTurn TRANSITION T Spot,Spot,1,,(CountDown(1))\nSTART 100,NP\nSHOW AC1\n";

TEST(Console, PausesANetBeforeItsFirstMoveAndStepsThroughIt) {
    Terminal terminal(turning_net);
    EXPECT_THAT(terminal.greeting(),
                HasSubstr("time 0.000, termination count 100: transition TURN looks for tokens to take"));
    EXPECT_THAT(terminal.enter("step"), ContainsRegex("TURN starts.*TURN ends.*time 1.000, termination count 99"));
    EXPECT_THAT(terminal.enter("step 2"), HasSubstr("time 3.000, termination count 97"));
    EXPECT_THAT(terminal.enter("continue"), StartsWith("100.0000000\n"));
}

TEST(Console, BreaksInANet) {
    Terminal terminal(turning_net);
    terminal.enter("break at 4.5");
    terminal.enter("break if TG1 = 90");
    EXPECT_THAT(terminal.enter("continue"),
                StartsWith("breakpoint 1: at 4.5\ntime 5.000, termination count 96: transition TURN is due"));
    EXPECT_THAT(terminal.enter("why 1"), HasSubstr("transition TURN is firing until time 5.000"));
    EXPECT_THAT(terminal.enter("continue"), StartsWith("breakpoint 2: if TG1 = 90\ntime 10.000, termination count 90"));
    EXPECT_THAT(terminal.enter("continue"), StartsWith("100.0000000\n"));
}

// The event runs at 2, 4 ... 18. The next move after its sixth run is at 14.
TEST(Console, PausesAmongEvents) {
    Terminal terminal(
        "PROCEDURE Again() BEGIN SetSave(Seen,X$Seen+1); Schedule(Tick,2); CountDown(1); END;\n"
        "Tick EVENT (Again()),2\nSTART 9,NP\nSHOW AC1\n");
    EXPECT_THAT(terminal.greeting(), HasSubstr("time 2.000, termination count 9: event TICK is due"));
    EXPECT_THAT(terminal.enter("step"), ContainsRegex("2.000 .* event TICK runs\ntime 4.000, termination count 8"));
    terminal.enter("break at 9");
    terminal.enter("break if X$Seen = 6");
    EXPECT_THAT(terminal.enter("continue"), ContainsRegex("breakpoint 1: .*time 10.000, termination count 5"));
    EXPECT_THAT(terminal.enter("continue"), ContainsRegex("breakpoint 2: .*time 14.000, termination count 3"));
    EXPECT_THAT(terminal.enter("continue"), StartsWith("18.0000000\n"));
}

// Neither model ever ends. The warning about the file shows that the run is under way.
TEST(Console, CtrlCPausesANetAndEvents) {
    for (const std::string model :
         {"Spot PLACE ,,1\nTurn TRANSITION T Spot,Spot,1\n", "Tick EVENT (Schedule(Tick,1)),1\n"}) {
        SCOPED_TRACE(model);
        Terminal terminal(model + "Warn EVENT (Open(1,\".\")),5\nSTART 1\n");
        terminal.press("continue\n");
        terminal.read_through("warning");
        terminal.press("\x03");
        EXPECT_THAT(terminal.read_to_prompt(), ContainsRegex("interrupted\ntime [0-9.]+, termination count 1"));
        EXPECT_THAT(terminal.enter("step"), ContainsRegex("TURN ends|TICK runs"));
    }
}

// Its three runs end at times 20, 40 and 60.
constexpr std::string_view experiment = R"(GENERATE 10
Out TERMINATE 1
PROCEDURE Trial() BEGIN DoCommand("START 2,NP"); RETURN AC1; END;
EXPERIMENT Thrice() BEGIN Total = Trial() + Trial() + Trial(); DoCommand("SHOW Total"); END;
)";

TEST(Console, PausesInAnExperimentAndFinishesIt) {
    Terminal terminal(experiment);
    terminal.enter("break at 30");
    EXPECT_THAT(terminal.enter("CONDUCT Thrice()"),
                StartsWith("breakpoint 1: at 30\ntime 30.000, termination count 2"));
    EXPECT_THAT(terminal.enter("step 4"), HasSubstr("time 50.000, termination count 2"));
    EXPECT_THAT(terminal.enter("continue"), StartsWith("120.0000000\n"));
}

TEST(Console, TakesCommandsInAPausedExperiment) {
    Terminal terminal(std::string(experiment) + "CONDUCT Thrice()\n");
    EXPECT_THAT(terminal.greeting(), HasSubstr("time 10.000, termination count 2"));
    terminal.enter("break at 40");
    terminal.enter("continue");
    EXPECT_EQ(terminal.enter("SHOW N$Out"), "3.0000000\n");
    EXPECT_THAT(terminal.enter("SHOW 1/0"), HasSubstr("error"));
    EXPECT_THAT(terminal.enter("CONDUCT Thrice()"), HasSubstr("error"));
    EXPECT_THAT(terminal.enter("continue"), StartsWith("120.0000000\n"));
}

TEST(Console, ChangesNoNumber) {
    const std::string model =
        "GENERATE 4,3\nQUEUE Line\nTRANSFER BOTH,One,Two\nOne SEIZE Left\nDEPART Line\nADVANCE 7,6\nRELEASE Left\n"
        "TERMINATE 1\nTwo SEIZE Right\nDEPART Line\nADVANCE 7,6\nRELEASE Right\nTERMINATE 1\n"
        "START 5,NP\nRESET\nSTART 30\n";
    const ScratchFolder folder;
    folder.write("model.gps", model);
    const std::string plain = run_program(folder.path(), {"model.gps"}).out;

    Terminal terminal(model);
    terminal.enter("break if Q$Right + X$Left + FR$Right > 500");
    terminal.enter("break Two");
    std::string shown;
    while (shown.find("START TIME") == std::string::npos) {
        ASSERT_THAT(terminal.enter("view blocks") + terminal.enter("print QA$Left"), Not(HasSubstr("error")));
        shown = terminal.enter("step 3");
    }
    EXPECT_THAT(shown, HasSubstr(plain.substr(plain.find("START TIME"))));
}

}  // namespace
}  // namespace simrun::test
