// An instructor's live lines, against a clock that the test moves.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "output/trainer/operator_desk.hpp"
#include "support/fake_clock.hpp"
#include "support/simulation.hpp"

namespace simrun::test {
namespace {

class TestDesk final : public output::OperatorDesk {
public:
    explicit TestDesk(const compiler::Program& model) : OperatorDesk(model) {}
    using OperatorDesk::add_scripted;

    std::deque<std::string> typed;
    bool is_closed = false;
    std::vector<std::string> applied_lines;  // in the present attempt
    std::vector<std::string> refusals;
    std::vector<engine::Value> last_frame;

private:
    [[nodiscard]] bool is_live() const override { return true; }
    [[nodiscard]] bool has_no_more_lines() const override { return is_closed && typed.empty(); }
    std::optional<std::string> next_line() override {
        if (typed.empty()) {
            return std::nullopt;
        }
        std::string line = typed.front();
        typed.pop_front();
        return line;
    }

    void run_begins(engine::Run& /*run*/) override { applied_lines.clear(); }
    void run_ends(engine::Run& /*run*/, Ending /*ending*/) override {}
    void show_frame(engine::Run& /*run*/, const std::vector<engine::Value>& gauges) override { last_frame = gauges; }
    void show_applied(engine::Run& run, const session::OperatorLine& line) override {
        applied_lines.push_back(output::write_operator_line(line, run.now()));
    }
    void show_refusal(engine::Run& /*run*/, const std::string& reason) override { refusals.push_back(reason); }
};

// A frame takes 4 seconds. The inputs have the names of the instructor's words, as those of any model may.
constexpr const char* instructed_model = R"(
PROCEDURE Add() Total = Total+EventArg();
Total EQU 0
Level EQU 1
Level INTEGRATE (Total-Level#Level/7)
Pause EVENT (Add())
Speed PLACE
Leak  EVENT (Add())
      OPERATOR Pause,Speed
Sum   WATCH Total
Gauge WATCH Level
      PACE 60,15
      START 1
)";

class Instructor : public testing::Test {
protected:
    Instructor() { begin(); }

    void begin() { attempt.emplace(instructed_model, settings).session().attach(desk); }
    engine::Run& run() { return attempt->session().run(); }

    Status advance() {
        for (;;) {
            try {
                return attempt->session().advance(1'000'000);
            } catch (const output::GoingBack&) {
                begin();
            }
        }
    }
    Status say(std::deque<std::string> lines) {
        desk.typed = std::move(lines);
        return advance();
    }
    // The run gets a turn after each second.
    void pass(int seconds) {
        for (advance(); seconds > 0; --seconds) {
            clock.now += 1;
            advance();
        }
    }
    double wait() { return attempt->session().seconds_to_wait(); }

    FakeClock clock;
    std::atomic<bool> interrupt = false;
    engine::Settings settings{.wall_clock = &clock, .interrupt = &interrupt};
    Simulation first{instructed_model};
    TestDesk desk{first.program()};
    std::optional<Simulation> attempt;
};

TEST_F(Instructor, APauseKeepsWhatIsLeftOfTheWait) {
    pass(1);
    say({"/pause", "Pause,5"});
    pass(100);
    EXPECT_THAT(desk.applied_lines, testing::IsEmpty());
    say({"/RESUME"});
    EXPECT_DOUBLE_EQ(wait(), 3);
    pass(3);
    EXPECT_THAT(desk.applied_lines, testing::ElementsAre("1,PAUSE,5"));
    EXPECT_EQ(run().net.clocks.largest_lag, 0);
    EXPECT_DOUBLE_EQ(run().net.clocks.machine_seconds, 4);
}

// Half of the frame is over, and the other half takes 30 s / 60.
TEST_F(Instructor, ANewSpeedActsOnWhatIsLeftOfTheWait) {
    pass(2);
    say({"/SPEED,60"});
    EXPECT_DOUBLE_EQ(wait(), 0.5);
    clock.now += 0.5;
    advance();
    EXPECT_DOUBLE_EQ(wait(), 1);
}

TEST_F(Instructor, APausedRunHearsHalt) {
    say({"/PAUSE"});
    EXPECT_EQ(say({"HALT"}), Status::done);
    EXPECT_THAT(desk.applied_lines, testing::ElementsAre("1,HALT"));
}

TEST_F(Instructor, APausedRunHearsCtrlC) {
    say({"/PAUSE"});
    interrupt = true;
    EXPECT_EQ(advance(), Status::interrupted);
}

TEST_F(Instructor, TheEndOfInputEndsAPause) {
    say({"/PAUSE"});
    desk.is_closed = true;
    EXPECT_EQ(attempt->session().perform_all(), Status::done);
}

TEST_F(Instructor, GoingBackTakesNoTimeAndGivesTheSameDigits) {
    say({"1,Pause,1", "2,/INJECT,Leak,2", "3,Pause,4", "4,Pause,8"});
    pass(12);
    const double level_at_3 = desk.last_frame[1].number();
    pass(8);
    EXPECT_EQ(desk.last_frame[0].number(), 15);

    say({"/PAUSE", "/BACK,3"});
    EXPECT_EQ(run().now(), 3);
    EXPECT_EQ(desk.last_frame[0].number(), 3);
    EXPECT_EQ(desk.last_frame[1].number(), level_at_3);
    pass(100);
    EXPECT_EQ(run().now(), 3);
    say({"/RESUME", "Pause,16"});
    EXPECT_DOUBLE_EQ(wait(), 4);
    pass(4);
    EXPECT_THAT(desk.applied_lines, testing::ElementsAre("1,PAUSE,1", "2,/INJECT,LEAK,2", "4,PAUSE,16"));

    say({"/BACK,4", "/BACK,1.5"});
    advance();
    EXPECT_THAT(desk.applied_lines, testing::ElementsAre("1,PAUSE,1"));
    EXPECT_THAT(desk.refusals, testing::IsEmpty());
}

TEST_F(Instructor, GoingBackKeepsTheScriptAndTheLinesForLater) {
    desk.add_scripted("--act", "2,Pause,1");
    begin();
    pass(12);
    say({"6,Pause,2", "Pause,4", "/BACK,0", "Pause,8"});
    pass(24);
    EXPECT_THAT(desk.applied_lines, testing::ElementsAre("1,PAUSE,8", "2,PAUSE,1", "6,PAUSE,2"));
}

TEST_F(Instructor, TheEndOfInputDoesNotCutGoingBackShort) {
    pass(20);
    desk.is_closed = true;
    say({"/BACK,4"});
    EXPECT_EQ(attempt->session().perform_all(), Status::done);
    EXPECT_THAT(desk.applied_lines, testing::ElementsAre("5,HALT"));
}

TEST_F(Instructor, BadLinesAreRefusedAndChangeNothing) {
    say({"/BACK,9", "/BACK", "/BACK,-1", "/SPEED,0", "/SPEED,inf", "/PAUSE,1", "3,/PAUSE", "/STOP", "/INJECT",
         "/INJECT,Leek", "Leak"});
    EXPECT_THAT(desk.refusals,
                testing::ElementsAre("the run cannot go back to time 9, which it has not reached",
                                     "/BACK needs a time of 0 or more, as in /BACK,12",
                                     "/BACK needs a time of 0 or more, as in /BACK,12",
                                     "/SPEED needs a number above 0, as in /SPEED,60",
                                     "/SPEED needs a number above 0, as in /SPEED,60", "/PAUSE takes no value",
                                     "/PAUSE acts at once, so no time may stand before it",
                                     "/STOP is none of /PAUSE, /RESUME, /SPEED, /INJECT and /BACK",
                                     "/INJECT needs a place or an event, as in /INJECT,Pump_Fault",
                                     "LEEK is neither a place nor an event; did you mean LEAK?",
                                     "LEAK is not an operator input; an instructor writes /INJECT,LEAK"));
    EXPECT_DOUBLE_EQ(wait(), 4);
}

}  // namespace
}  // namespace simrun::test
