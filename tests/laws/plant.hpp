// Holds generated continuous models against their closed forms. Each runs alone, beside unrelated events, among many
// other variables and under a plot, and must give the same right values.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace simrun::test {

using std::numbers::pi;

// What the default tolerance promises.
inline constexpr double solver_tolerance = 1e-6;

struct Truth {
    std::string expression;
    double value;
    double scale = 0;  // of its error, if that is not the value's own size
};

// It has a variable Y_, to be plotted. A threshold can name the block Hit, which counts the crossings and adds up their
// times.
struct Plant {
    std::string equations;
    double end;
    std::vector<Truth> truths;
};

class Solver : public testing::Test {
protected:
    double between(double low, double high) { return low + (high - low) * static_cast<double>(dice_()) / 0x1p32; }
    double scale_between(double low, double high) { return std::exp(between(std::log(low), std::log(high))); }

    void hold(const std::function<Plant()>& make) {
        for (int round = 0; round < 4; ++round) {
            const Plant plant = make();
            hold_once(plant);
            if (round == 0) {
                expect_truths(plant, "", {"--plot", "Y_", "--format", "html", "-o", "page.html"});
            }
        }
    }

    static void hold_once(const Plant& plant) {
        const std::string arrivals = fmt::format("GENERATE (Exponential(1,0,{}))\nTERMINATE\n", plant.end / 40);
        expect_truths(plant, "", {});
        expect_truths(plant, arrivals, {});
        expect_truths(plant, crowd(plant.end) + arrivals, {});
    }

private:
    // Enough other variables for each to be integrated on its own, ahead of the clock.
    static std::string crowd(double end) {
        std::string text;
        for (int each = 0; each < 40; ++each) {
            text += fmt::format("Idle_{0} EQU 0\nIdle_{0} INTEGRATE {1}\n", each, 1 / end);
        }
        return text;
    }

    static void expect_truths(const Plant& plant, const std::string& others, std::vector<std::string> arguments) {
        std::string model = fmt::format("{}\n{}Hit SAVEVALUE Times+,AC1\nTERMINATE\nGENERATE {}\nOPEN \"seen.txt\"\n",
                                        plant.equations, others, plant.end);
        for (const Truth& truth : plant.truths) {
            model += fmt::format("WRITE (String({}))\n", truth.expression);
        }
        model += "CLOSE\nTERMINATE 1\nSTART 1\n";
        SCOPED_TRACE(model);
        const ScratchFolder folder;
        folder.write("plant.gps", model);
        arguments.emplace_back("plant.gps");
        const Outcome outcome = run_program(folder.path(), arguments);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        std::istringstream seen(folder.read("seen.txt"));
        for (const Truth& truth : plant.truths) {
            double value = 0;
            ASSERT_TRUE(seen >> value);
            EXPECT_NEAR(value, truth.value, solver_tolerance * std::max(truth.scale, std::abs(truth.value)))
                << truth.expression;
        }
    }

    std::mt19937 dice_{1};
};

}  // namespace simrun::test
