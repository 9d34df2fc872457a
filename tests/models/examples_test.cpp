// The examples against the theory in their last comments. Each goes on for long enough to come near it.
// A tolerance is at least 5 standard errors of that longer run.
#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace simrun::test {
namespace {

// Runs the example, then `commands`, and gives the value of each expression.
std::vector<double> values_after(const std::string& example, const std::vector<std::string>& commands,
                                 const std::vector<std::string>& expressions) {
    std::vector<std::string> arguments{SIMRUN_SOURCE_DIR "/examples/" + example + ".gps"};
    for (const std::string& command : commands) {
        arguments.insert(arguments.end(), {"-c", command});
    }
    for (const std::string& expression : expressions) {
        arguments.insert(arguments.end(), {"-c", "SHOW " + expression});
    }
    const ScratchFolder folder;
    const Outcome outcome = run_program(folder.path(), arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return last_numbers(outcome.out, expressions.size());
}

struct Expected {
    std::string expression;
    double value;
    double tolerance;
};

void expect_theory(const std::string& example, const std::vector<std::string>& commands,
                   const std::vector<Expected>& theory) {
    std::vector<std::string> expressions;
    expressions.reserve(theory.size());
    for (const Expected& each : theory) {
        expressions.push_back(each.expression);
    }
    const std::vector<double> values = values_after(example, commands, expressions);
    for (std::size_t i = 0; i < theory.size(); ++i) {
        EXPECT_NEAR(values[i], theory[i].value, theory[i].tolerance) << theory[i].expression;
    }
}

TEST(ExampleTheory, AssemblyLine) {
    expect_theory("assembly-line", {"START 20000,NP"},
                  {{"FR$Welder/1000", 24.0 / 30, 0.015},
                   {"SR$Benches/1000", 20.0 / 30, 0.015},
                   {"FR$Fitter/1000", 20 / 0.9 / 30, 0.015},
                   {"FR$Inspector/1000", 5 / 0.9 / 30, 0.005}});
}

TEST(ExampleTheory, Bank) {
    expect_theory("bank", {"START 3000,NP"}, {{"SR$Tellers/1000", 2.5 / 3, 0.017}, {"TB$Visits-TB$Waits", 5, 0.07}});
}

TEST(ExampleTheory, Barbershop) {
    expect_theory("barbershop", {"START 500,NP"}, {{"FR$Barber/1000", 16.0 / 18, 0.01}});
}

TEST(ExampleTheory, Breakdowns) {
    expect_theory("breakdowns", {"START 1000,NP"},
                  {{"FR$Machine/1000", 8.0 / 12, 0.01}, {"FR$Mechanic/1000", 30.0 / 330, 0.007}});
}

TEST(ExampleTheory, CarWash) {
    const double refusal = 0.512 * 0.2 / (1 - 0.4096);
    expect_theory("car-wash", {"START 200,NP"},
                  {{"X$Refusal", refusal, 0.008}, {"FR$Bay/1000", 0.8 * (1 - refusal), 0.01}});
}

TEST(ExampleTheory, CallCentre) {
    expect_theory("call-centre", {"START 500,NP"},
                  {{"(X$Answered+X$Abandoned+X$Blocked+S$Lines)/N1", 1, 0},
                   {"N1/(AC1/3600)", 72, 2},
                   {"SA$Staff#AC1/X$Answered", 180, 5.5}});
}

TEST(ExampleTheory, Experiment) {
    const auto mean_wait = [](const std::string& level) {
        std::string sum = "0";
        for (const char repetition : std::string("12345")) {
            sum += "+Results[" + level + "," + repetition + "]";
        }
        return "(" + sum + ")/5";
    };
    expect_theory("experiment", {"START 2000,NP"},
                  {{mean_wait("1"), 4.39, 2.5},
                   {mean_wait("2"), 0.67, 0.25},
                   {mean_wait("3"), 0.16, 0.1},
                   {"SA$Pumps", 2.5, 0.06}});
}

TEST(ExampleTheory, HeatPipeline) {
    expect_theory("heat-pipeline", {"START 40,NP"},
                  {{"EPA$Pump_Fault", 12.0 / 72, 0.06}, {"AC1/ETC$Clog", 34.8 + 8 + 2, 3}});
    // With no limit, no water ever waits.
    expect_theory("heat-pipeline", {"Limit EQU 100", "START 1,NP"}, {{"X$Outlet", 10 + 80 * std::exp(-0.2), 1e-4}});
}

TEST(ExampleTheory, ProductionCell) {
    expect_theory("production-cell", {"START 9000,NP"},
                  {{"AC1/TC$Lead_Time", 6, 0.35},
                   {"(ETC$North.Inspect+ETC$South.Inspect)/TC$Lead_Time", 1 / 0.9, 0.02},
                   {"EPA$North.Lathe.Broken", 15.0 / 255, 0.02}});
}

TEST(ExampleTheory, QueueWithBlocks) {
    expect_theory("queue-with-blocks", {"START 200000,NP"}, {{"X$Mean_Stay", 40, 4.5}, {"FR$Clerk/1000", 0.8, 0.014}});
}

TEST(ExampleTheory, TheNetAndTheEventsAgreeWithTheBlocks) {
    const double with_blocks = values_after("queue-with-blocks", {}, {"X$Mean_Stay"}).at(0);
    EXPECT_GT(with_blocks, 0);
    expect_theory("queue-with-net", {}, {{"X$Mean_Stay", with_blocks, 1e-6}});
    expect_theory("queue-with-events", {}, {{"X$Mean_Stay", with_blocks, 1e-6}});
}

TEST(ExampleTheory, Tank) {
    expect_theory("tank", {}, {{"X$Draining", 69.31472, 1e-4}, {"X$Filling", 30.95196, 1e-4}});
}

TEST(ExampleTheory, Tellers) {
    expect_theory("tellers", {"START 40,NP"}, {{"V$Cost", 166.5, 12}, {"SA$Tellers", 4, 0.065}});
}

}  // namespace
}  // namespace simrun::test
