// The public interface, through the shared library and its one header.
#include <gmock/gmock.h>

#include <cmath>
#include <future>
#include <simrun/simrun.hpp>
#include <stdexcept>

namespace simrun {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Kind = BlockOperand::Kind;
using Status = Results::Status;

// Arrivals at 10, 20 and 30 leave at 25, 40 and 55.
constexpr const char* shop = R"(Work EQU 15
     GENERATE 10,,,3
     SEIZE Clerk
Busy ADVANCE Work
     RELEASE Clerk
     TERMINATE 1
     START 3
)";

constexpr const char* random_end = "GENERATE 10,5\nTERMINATE 1\nSTART 1000\n";

Results run_one(const Simulator& simulator, const std::string& blocks) {
    return simulator.run_text("GENERATE 5,,,1\n" + blocks + "\nTERMINATE 1\nSTART 1\n", "one.gps");
}

TEST(Library, GivesReportsAndPrintedLines) {
    const Results results = Simulator().run_text(shop, "shop.gps", {.commands = {"SHOW AC1"}});
    ASSERT_EQ(results.status, Status::done);
    ASSERT_EQ(results.reports.size(), 1U);
    const Report& report = results.reports[0];
    EXPECT_EQ(report.end_time, 55);
    EXPECT_DOUBLE_EQ(report.number("facilities", "clerk", "utilisation"), 45.0 / 55);
    EXPECT_EQ(report.number("blocks", "Busy", "entries"), 3);
    EXPECT_EQ(report.sections.at("blocks").rows.size(), 5U);
    EXPECT_THAT(results.printed, ElementsAre("55.0000000"));
    EXPECT_TRUE(results.messages.empty());
}

TEST(Library, RefusesAFigureThatTheReportLacks) {
    const Report report = Simulator().run_text(shop, "shop.gps").reports.at(0);
    EXPECT_THROW(std::ignore = report.number("facility", "Clerk", "entries"), std::out_of_range);
    EXPECT_THROW(std::ignore = report.number("facilities", "Clark", "entries"), std::out_of_range);
    EXPECT_THROW(std::ignore = report.number("facilities", "Clerk", "entry"), std::out_of_range);
    EXPECT_THROW(std::ignore = report.number("facilities", "Clerk", "name"), std::out_of_range);
    EXPECT_THROW(std::ignore = report.number("blocks", "", "entries"), std::out_of_range);
    EXPECT_THROW(std::ignore = report.number("future_chain", "1", "priority"), std::out_of_range);
}

TEST(Library, LetsNoDataStreamReplaceTheModel) {
    const Results results = run_one(Simulator(), "OPEN \"one.gps\"\nWRITE 1\nCLOSE");
    EXPECT_EQ(results.status, Status::stopped);
    EXPECT_THAT(results.messages.at(0).text, HasSubstr("would replace the model"));
}

TEST(Library, TakesOptions) {
    const Simulator simulator;
    EXPECT_EQ(simulator.run_text(shop, "shop.gps", {.set = {"Work=2"}}).reports.at(0).end_time, 32);
    const std::string row = "Size EQU 2\nGENERATE ,,,1\nWait[K=1..Size] ADVANCE K\nTERMINATE 1\nSTART 1";
    EXPECT_EQ(simulator.run_text(row, "row.gps", {.set = {"Size=4"}}).reports.at(0).end_time, 10);
    EXPECT_EQ(simulator.run_text(shop, "shop.gps", {.set = {"Play=2"}}).status, Status::bad_request);
    EXPECT_NE(simulator.run_text(random_end, "m.gps", {.seed = 2}).reports.at(0).end_time,
              simulator.run_text(random_end, "m.gps").reports.at(0).end_time);
    EXPECT_THAT(simulator.run_text("SHOW \"\xDF\"", "m.gps", {.encoding = "CP1251"}).printed,
                ElementsAre(HasSubstr("Я")));
    const std::atomic<bool> interrupt = true;
    EXPECT_EQ(simulator.run_text(shop, "shop.gps", {.interrupt = &interrupt}).status, Status::interrupted);
}

// By GPSS World's manual RE ends the owner's claim, but the program gives it the lathe again.
TEST(Library, KeepsTheFaultsOfGpssWorldOnlyIfAsked) {
    const std::string model =
        "GENERATE ,,,1\nSEIZE Lathe\nADVANCE 10\nAway LINK Shelf,FIFO\n"
        "GENERATE ,,4,1\nFUNAVAIL Lathe,RE,Away\nADVANCE 5\nFAVAIL Lathe\nSAVEVALUE Busy,F$Lathe\nTERMINATE 1\nSTART "
        "1\n";
    const Simulator simulator;
    EXPECT_EQ(simulator.run_text(model, "m.gps").reports.at(0).number("savevalues", "Busy", "value"), 0);
    EXPECT_EQ(
        simulator.run_text(model, "m.gps", {.as_world = true}).reports.at(0).number("savevalues", "Busy", "value"), 1);
}

TEST(Library, RunsAFile) {
    const Simulator simulator;
    EXPECT_EQ(simulator.run_file(SIMRUN_SOURCE_DIR "/examples/barbershop.gps").reports.at(0).end_time, 480);
    const Results missing = simulator.run_file(SIMRUN_SOURCE_DIR "/examples/absent.gps");
    EXPECT_EQ(missing.status, Status::bad_request);
    EXPECT_THAT(missing.messages.at(0).text, HasSubstr("absent.gps"));
}

TEST(Library, PlacesAMistake) {
    const Results results = run_one(Simulator(), "  ENTER Dock");
    EXPECT_EQ(results.status, Status::translation_error);
    const Message& message = results.messages.at(0);
    EXPECT_EQ(message.kind, Message::Kind::error);
    EXPECT_EQ(std::tuple(message.file, message.line, message.column), std::tuple("one.gps", 2U, 9U));
    EXPECT_THAT(message.in_full, HasSubstr("one.gps:2:9: error: " + message.text));
}

TEST(Library, AdvisesOnItsOwnOptionsOnly) {
    const auto told = [](const std::string& blocks) { return run_one(Simulator(), blocks).messages.at(0).in_full; };
    EXPECT_THAT(told("OPEN (\"no-such-file.txt\")\nREAD 1"), HasSubstr("with RunOptions::as_world"));
    EXPECT_THAT(told("SEIZE \xC4"), HasSubstr("RunOptions::encoding"));
    EXPECT_THAT(told("ADVANCE (P1*2)"), testing::EndsWith("help: write # to multiply\n"));
    EXPECT_EQ(Simulator().run_text(shop, "shop.gps", {.commands = {"SHOW 1+"}}).messages.at(0).file,
              "RunOptions::commands");
}

TEST(Library, RunsOnSeveralThreadsAtOnce) {
    const Simulator simulator;
    const auto end_time = [&] { return simulator.run_text(random_end, "m.gps").reports.at(0).end_time; };
    auto first = std::async(std::launch::async, end_time);
    auto second = std::async(std::launch::async, end_time);
    const double alone = end_time();
    EXPECT_EQ(first.get(), alone);
    EXPECT_EQ(second.get(), alone);
}

TEST(GuestBlock, ReadsAndWritesItsOperands) {
    Simulator simulator;
    simulator.add_block("Scale", {{"parameter", Kind::parameter}, {"factor"}, {"log", Kind::savevalue, true}},
                        [](Visit& visit) {
                            visit.set('A', visit.number('A') * visit.number('B'));
                            if (visit.given('C')) {
                                visit.set('C', "now " + visit.text('A'));
                            }
                            EXPECT_EQ(visit.now(), 5);
                            EXPECT_EQ(visit.transaction(), 1);
                        });
    const Results results =
        run_one(simulator, "ASSIGN Size,3\nSCALE Size,2\nscale Size,(AC1+2),Log\nSAVEVALUE Out,P$Size");
    ASSERT_EQ(results.status, Status::done);
    EXPECT_EQ(results.reports[0].number("savevalues", "Out", "value"), 42);
    EXPECT_EQ(results.reports[0].sections.at("savevalues").rows.at(0).back(), ReportSection::Cell("now 42"));
    EXPECT_EQ(run_one(simulator, "SCALE Size").status, Status::translation_error);
    EXPECT_EQ(run_one(simulator, "SCALE Size,2").status, Status::stopped);
}

TEST(GuestBlock, WakesThoseWhoWaitOnItsSavevalue) {
    Simulator simulator;
    simulator.add_block("RAISE", {{"flag", Kind::savevalue}}, [](Visit& visit) { visit.set('A', 1); });
    const Results results = run_one(simulator, "TEST E X$Flag,1\nTERMINATE 1\nGENERATE 8,,,1\nRAISE Flag\nADVANCE 100");
    EXPECT_EQ(results.reports.at(0).end_time, 8);
}

Simulator with_wait() {
    Simulator simulator;
    simulator.add_delay_block("WAIT", {{"time"}}, [](Visit& visit) { return visit.number('A'); });
    return simulator;
}

TEST(GuestBlock, WarnsOfANameWithNoValue) {
    const Message message = run_one(with_wait(), "WAIT Typo").messages.at(0);
    EXPECT_EQ(message.kind, Message::Kind::warning);
    EXPECT_THAT(message.text, HasSubstr("TYPO"));
}

// The owner has the clerk from 5, loses it from 7 to 17, and so ends its 4 minutes of work at 19.
TEST(GuestBlock, IsInterruptedByPreemption) {
    const Results results = run_one(with_wait(),
                                    "SEIZE Clerk\nWAIT 4\nWAIT 0\nTERMINATE 1\n"
                                    "GENERATE 7,,,1\nPREEMPT Clerk\nWAIT 10\nRETURN Clerk\nWAIT 100");
    EXPECT_EQ(results.reports.at(0).end_time, 19);
}

// The owner is preempted at 7 while it waits for the switch, passes that at once, and can begin its work only at 17.
TEST(GuestBlock, GivesNoTimeToAPreemptedTransaction) {
    const Results results = run_one(with_wait(),
                                    "SEIZE Clerk\nGATE LS Go\nWAIT 4\nTERMINATE 1\n"
                                    "GENERATE 7,,,1\nPREEMPT Clerk\nLOGIC S Go\nWAIT 10\nRETURN Clerk\nWAIT 100");
    EXPECT_EQ(results.reports.at(0).end_time, 21);
}

void expect_stop(const std::function<double(Visit&)>& action, const std::string& cause) {
    Simulator simulator;
    simulator.add_delay_block("FAULTY", {{"value"}, {"target", Kind::savevalue}}, action);
    const Results results = run_one(simulator, "FAULTY 1,Out");
    EXPECT_EQ(results.status, Status::stopped) << cause;
    EXPECT_EQ(results.reports.size(), 1U);
    EXPECT_EQ(results.messages.at(0).line, 2U);
    EXPECT_THAT(results.messages.at(0).text, HasSubstr(cause));
}

TEST(GuestBlock, StopsTheRunAtAFaultInItsCode) {
    const auto writing = [](char operand, double number) {
        return [=](Visit& visit) {
            visit.set(operand, number);
            return 0.0;
        };
    };
    expect_stop([](Visit&) -> double { throw std::domain_error("the road is shut"); }, "the road is shut");
    expect_stop([](Visit&) { return -1.0; }, "returned -1");
    expect_stop([](Visit&) { return std::nan(""); }, "returned nan");
    expect_stop([](Visit& visit) { return visit.number('C'); }, "operand C, which it did not declare");
    expect_stop(writing('A', 1), "operand A, which names no parameter or savevalue");
    expect_stop(writing('B', HUGE_VAL), "overflow");
}

TEST(GuestBlock, NeedsAFreeVerbAndAnAction) {
    Simulator simulator = with_wait();
    const auto nothing = [](Visit&) {};
    for (const char* verb : {"seize", "WAIT", "PROCEDURE", "", "2GO", "GO ON"}) {
        EXPECT_THROW(simulator.add_block(verb, {}, nothing), std::invalid_argument) << verb;
    }
    EXPECT_THROW(simulator.add_block("IDLE", {}, nullptr), std::invalid_argument);
    EXPECT_THROW(simulator.add_block("WIDE", std::vector<BlockOperand>(27), nothing), std::invalid_argument);
    EXPECT_NO_THROW(simulator.add_block("WIDE", std::vector<BlockOperand>(26), nothing));
}

}  // namespace
}  // namespace simrun
