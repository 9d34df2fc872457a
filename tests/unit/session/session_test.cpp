// The door, as a front end uses it: advance a little, look, give a command, and go on.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "support/fake_clock.hpp"
#include "support/simulation.hpp"

namespace simrun::test {
namespace {

using session::Session;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr engine::Count plenty = 1'000'000;

// Transaction n comes and goes at time 10n.
const std::string arrivals = "GENERATE 10\nOut TERMINATE 1\n";

double look(Session& session, const std::string& expression) {
    return engine::peek(session.run(), session.probe("probe", expression)).number();
}

Status type(Session& session, const std::string& text) {
    EXPECT_TRUE(session.command("typed", text));
    return session.advance(plenty);
}

Status go_on(Session& session) {
    session.continue_run();
    return session.advance(plenty);
}

// Advances one action at a time to the end, and gives each new reading of the clock.
std::vector<double> clock_readings(Session& session) {
    std::vector<double> readings{0};
    while (session.advance(1) == Status::running) {
        if (session.run().now() != readings.back()) {
            readings.push_back(session.run().now());
        }
    }
    return readings;
}

// ---- Slices

TEST(Door, ABudgetOfOneAllowsOneEntry) {
    Simulation simulation(arrivals + "START 3,NP\n");
    Session& session = simulation.session();
    std::vector<double> entries{0};
    while (session.advance(1) == Status::running) {
        if (const double made = look(session, "N1+N2"); made != entries.back()) {
            entries.push_back(made);
        }
    }
    EXPECT_THAT(entries, ElementsAre(0, 1, 2, 3, 4, 5, 6));
    EXPECT_FALSE(session.has_commands_left());
    EXPECT_EQ(session.advance(1), Status::done);
}

// Trial(2) moves the clock by 20, and sets X$Base and Total. Both were read before it, so Total is 1 + 5 + 20 and then
// 26 + 100 + 40.
TEST(Door, AnExperimentRunsInSlices) {
    Simulation simulation(arrivals + R"(INITIAL X$Base,5
PROCEDURE Perform(Text) DoCommand(Text);
PROCEDURE Trial(Many) BEGIN
    Perform(PolyCatenate("START ",Many,",NP"));
    Perform("INITIAL X$Base,100");
    Total = 1000;
    RETURN AC1;
END;
EXPERIMENT Twice() BEGIN
    TEMPORARY Done;
    Total = 1;
    Done = 0;
    WHILE (Done < 2) DO BEGIN
        Total = Total + X$Base + Trial(2);
        Done = Done + 1;
    END;
END;
CONDUCT Twice()
SHOW Total
)");
    EXPECT_THAT(clock_readings(simulation.session()), ElementsAre(0, 10, 20, 30, 40));
    EXPECT_EQ(simulation.out(), "166.0000000\n") << simulation.err();
}

// The same draws, made by plain commands from left to right, say what the experiment must give.
TEST(Door, AnExperimentDrawsFromLeftToRight) {
    const std::string blocks = "GENERATE 10,5\nTERMINATE 1\n";
    const Outcome plain = Simulation(blocks + "SHOW RN1\nSTART 3,NP\nSHOW RN1\nSHOW RN1\n").finish();
    const std::vector<double> draws = last_numbers(plain.out, 3);

    Simulation simulation(blocks + R"(PROCEDURE Trial() BEGIN DoCommand("START 3,NP"); RETURN RN1; END;
EXPERIMENT Once() Digits = RN1#1000000 + Trial()#1000 + RN1;
CONDUCT Once()
)");
    clock_readings(simulation.session());
    EXPECT_EQ(look(simulation.session(), "Digits"), draws[0] * 1'000'000 + draws[1] * 1000 + draws[2]);
}

// Height is sin(t), and nothing else happens before time 100.
TEST(Door, AnIntegrationPausesBetweenItsSteps) {
    const std::string model =
        "Height EQU 0\nSpeed EQU 1\nHeight INTEGRATE Speed\nSpeed INTEGRATE (0-Height)\n"
        "GENERATE 100\nTERMINATE 1\nSTART 1,NP\nSHOW Height\n";
    Simulation simulation(model);
    Session& session = simulation.session();
    int pauses = 0;
    while (session.advance(1) == Status::running) {
        if (const double now = session.run().now(); now > 0 && now < 100) {
            EXPECT_NEAR(look(session, "Height"), std::sin(now), 1e-3);
            ++pauses;
        }
    }
    EXPECT_GT(pauses, 32);  // no solver can cross half a period in one step
    EXPECT_EQ(simulation.out(), Simulation(model).finish().out);
}

// ---- Commands and probes in a pause

class Paused : public testing::Test {
protected:
    Paused() {
        session.breakpoints().add({.time = 20});
        EXPECT_EQ(session.advance(plenty), Status::paused);
    }

    void expect_usual_end() {
        const std::string before = simulation.out();
        EXPECT_EQ(go_on(session), Status::done);
        EXPECT_EQ(simulation.out(), before + "50.0000000\n");
    }

    Simulation simulation{arrivals + "START 5,NP\nSHOW AC1\n"};
    Session& session = simulation.session();
};

TEST_F(Paused, ACommandIsPerformedWhileTheModelsOwnWait) {
    EXPECT_EQ(type(session, "SHOW N$Out"), Status::done);
    EXPECT_EQ(simulation.out(), "1.0000000\n");
    EXPECT_TRUE(session.has_commands_left());
    expect_usual_end();
}

TEST_F(Paused, AHaltedRunIsLeftUnlessItIsContinued) {
    type(session, "RESET");
    EXPECT_EQ(session.advance(plenty), Status::done);
    EXPECT_EQ(simulation.out(), "20.0000000\n");
}

TEST_F(Paused, AMistakeChangesNothing) {
    EXPECT_FALSE(session.command("typed", "START ("));
    EXPECT_THAT(simulation.err(), HasSubstr("typed:1:"));
    EXPECT_EQ(session.advance(plenty), Status::done);
    EXPECT_EQ(simulation.out(), "50.0000000\n");
}

TEST_F(Paused, AnErrorDropsTheRestOfWhatWasTyped) {
    EXPECT_EQ(type(session, "SHOW 1/X1\nSHOW 7"), Status::stopped);
    EXPECT_EQ(simulation.out(), "");
    expect_usual_end();
}

TEST_F(Paused, AProbeOnlyLooks) {
    EXPECT_EQ(look(session, "AC1+TG1+X7"), 24);
    EXPECT_THROW(look(session, "RN1"), engine::RunError);
    EXPECT_FALSE(session.probe("probe", "1+").is_given());
    EXPECT_TRUE(session.snapshot(session::default_sections()).savevalues.empty());
    expect_usual_end();
}

TEST_F(Paused, AProbeKnowsTypedNames) {
    type(session, "Extra EQU 7");
    EXPECT_EQ(look(session, "Extra"), 7);
}

TEST_F(Paused, ExitEndsAll) {
    EXPECT_EQ(type(session, "EXIT"), Status::done);
    EXPECT_TRUE(session.has_exited());
    EXPECT_FALSE(session.has_commands_left());
}

TEST(Door, ARunGoesOnOnceItsErrorIsMended) {
    Simulation simulation("GENERATE 10\nSAVEVALUE 1,(6/X2)\nTERMINATE 1\nSTART 2,NP\nSHOW AC1+X1\n");
    Session& session = simulation.session();
    EXPECT_EQ(session.advance(plenty), Status::stopped);
    EXPECT_EQ(type(session, "INITIAL X2,2"), Status::done);
    EXPECT_EQ(go_on(session), Status::done);
    EXPECT_THAT(simulation.out(), testing::EndsWith("\n23.0000000\n"));
}

TEST(Door, AnErrorEndsAnExperimentButNotTheSession) {
    Simulation simulation(
        R"(EXPERIMENT Share(Among) BEGIN DoCommand(Catenate("SHOW 6/",Among)); DoCommand("SHOW 1"); END;
CONDUCT Share(0)
CONDUCT Share(2)
)");
    EXPECT_EQ(simulation.session().advance(plenty), Status::stopped);
    EXPECT_EQ(simulation.session().advance(plenty), Status::done);
    EXPECT_EQ(simulation.out(), "3.0000000\n1.0000000\n");
}

TEST(Door, AnInterruptedRunCanGoOn) {
    std::atomic<bool> interrupt = false;
    Simulation simulation(arrivals + "START 5000,NP\nSHOW AC1\n", {.interrupt = &interrupt});
    Session& session = simulation.session();
    EXPECT_EQ(session.advance(2000), Status::running);
    interrupt = true;
    EXPECT_EQ(session.advance(plenty), Status::interrupted);
    interrupt = false;
    EXPECT_EQ(go_on(session), Status::done);
    EXPECT_THAT(simulation.out(), testing::EndsWith("\n50000.0000000\n"));
}

// The slice ends after the STEP is read, and before its first move.
TEST(Door, AStepThatIsHaltedAtOnceLeavesNothingBehind) {
    Simulation simulation(arrivals + "STEP 2\n");
    Session& session = simulation.session();
    EXPECT_EQ(session.advance(1), Status::running);
    EXPECT_EQ(type(session, "START 5,NP\nSHOW AC1"), Status::done);
    EXPECT_EQ(simulation.out(), "50.0000000\n");
}

TEST(Door, ABreakpointDoesNotHideAStop) {
    Simulation simulation(arrivals + "STOP ,Out\nSTART 5,NP\nSHOW AC1\n");
    simulation.session().breakpoints().add({.block = 2});
    EXPECT_EQ(simulation.finish().out, "10.0000000\n");
}

TEST(Door, AnyObserverCanPause) {
    struct PauseOnce final : engine::Observer {
        [[nodiscard]] Detail detail(const engine::Run& /*run*/) const override { return Detail::instants; }
        bool pauses_before(engine::Run& run, const engine::Next& /*next*/) override {
            return run.now() == 20 && !std::exchange(has_paused, true);
        }
        bool has_paused = false;
    } observer;
    Simulation simulation(arrivals + "START 5,NP\nSHOW AC1\n");
    simulation.session().observe(observer);
    EXPECT_EQ(simulation.session().advance(plenty), Status::paused);
    EXPECT_EQ(simulation.session().advance(plenty), Status::done);
    EXPECT_EQ(simulation.out(), "50.0000000\n");
}

// ---- Pacing

// A unit of time is 60 seconds, shown 120 times as fast. So a transaction comes every 5 seconds.
class Paced : public testing::Test {
protected:
    void expect_wait(double seconds, double at_time) {
        EXPECT_EQ(session.advance(plenty), Status::waiting);
        EXPECT_DOUBLE_EQ(session.seconds_to_wait(), seconds);
        EXPECT_EQ(session.run().now(), at_time);
    }

    FakeClock clock;
    Simulation simulation{arrivals + "PACE 60,120\nSTART 4,NP\n", {.wall_clock = &clock}};
    Session& session = simulation.session();
};

TEST_F(Paced, ARunSaysHowLongToWaitAndNeverSleeps) {
    expect_wait(5, 0);
    expect_wait(5, 0);
    clock.now += 2;
    expect_wait(3, 0);
    clock.now += 3;
    expect_wait(5, 10);
    clock.now += 5;
    expect_wait(5, 20);
    clock.now += 5;
    expect_wait(5, 30);
    clock.now += 5;
    EXPECT_EQ(session.advance(plenty), Status::done);
    EXPECT_EQ(clock.slept, 0);
}

TEST_F(Paced, ARunMakesUpForASmallDelay) {
    expect_wait(5, 0);
    clock.now += 5.25;
    expect_wait(4.75, 10);
}

// Of the 7 seconds, only a quarter of one is made up for.
TEST_F(Paced, ARunDoesNotRushAfterAStall) {
    expect_wait(5, 0);
    clock.now += 12;
    expect_wait(4.75, 10);
    clock.now += 4.75;
    expect_wait(5, 20);
    EXPECT_DOUBLE_EQ(session.run().net.clocks.largest_lag, 7);
}

TEST_F(Paced, ARunDoesNotRushAfterAPause) {
    session.breakpoints().add({.time = 10});
    expect_wait(5, 0);
    clock.now += 5;
    EXPECT_EQ(session.advance(plenty), Status::paused);
    clock.now += 3600;
    session.continue_run();
    expect_wait(5, 10);
    EXPECT_EQ(session.run().net.clocks.largest_lag, 0);
    EXPECT_DOUBLE_EQ(session.run().net.clocks.machine_seconds, 5);
}

TEST_F(Paced, ACallerThatMaySleepTakesTheWholeTime) {
    EXPECT_EQ(session.perform_all(), Status::done);
    EXPECT_NEAR(clock.slept, 20, 1e-6);
}

TEST_F(Paced, AWaitEndsWithThePace) {
    expect_wait(5, 0);
    type(session, "PACE 60,0");
    session.breakpoints().add({.time = 20});
    EXPECT_EQ(go_on(session), Status::paused);
}

// ---- Limits

TEST(Settings, TheLimitsAreThoseOfTheReference) {
    const engine::Settings usual;
    EXPECT_EQ(usual.max_entities, 10'000'000);
    EXPECT_EQ(usual.max_event_notices, 10'000'000);
    EXPECT_EQ(usual.max_transactions, 20'000'000);
    EXPECT_EQ(usual.max_stack_bytes, 4 << 20);

    const std::string page = read_file(SIMRUN_SOURCE_DIR "/docs/reference/stops.md");
    for (const char* row : {"| Entities | 10,000,000 |", "| Pending event notices | 10,000,000 |",
                            "at one time | 20,000,000 |", "4 MiB of stack"}) {
        EXPECT_THAT(page, HasSubstr(row));
    }
}

// The model fills the run up to a limit, and `one_more` passes it.
void expect_limit_after(const std::string& model, const engine::Settings& settings, const std::string& one_more,
                        const std::string& message) {
    Simulation simulation(model, settings);
    EXPECT_EQ(simulation.session().perform_all(), Status::done) << simulation.err();
    EXPECT_EQ(type(simulation.session(), one_more), Status::limit_reached);
    EXPECT_THAT(simulation.err(), HasSubstr(message));
}

TEST(Limits, Entities) {
    expect_limit_after("PROCEDURE Fill(Last) WHILE (Last>0) DO Last=Last-1+LS$Last;\nSHOW Fill(100)\n",
                       {.max_entities = 100}, "SHOW X1", "100 entities");
}

TEST(Limits, EventNotices) {
    expect_limit_after(
        "PROCEDURE Fill(Left) WHILE (Left>0) DO BEGIN Schedule(Done,1); Left=Left-1; END;\n"
        "Done EVENT (CountDown(1)),1\nSTART 1,NP\nSHOW Fill(100)\n",
        {.max_event_notices = 100}, "SHOW Fill(1)", "100 pending event notices");
}

// A variable that calls a procedure nests on the machine's stack, at well over 64 bytes for each level.
TEST(Limits, Stack) {
    const std::string model =
        "Deeper VARIABLE Down()\nPROCEDURE Down() BEGIN Left=Left-1; IF (Left>0) THEN RETURN V$Deeper; END;\n"
        "Left EQU 2\nSHOW Down()\n";
    const std::string deep = "Left EQU 512\nSHOW Down()\n";
    expect_limit_after(model, {.max_stack_bytes = 32 << 10}, deep, "nested too deeply");
    EXPECT_EQ(Simulation(model + deep).finish().status, 0);
}

}  // namespace
}  // namespace simrun::test
