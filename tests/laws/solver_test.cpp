// INTEGRATE on generated rates and thresholds, against their closed forms.
#include "laws/plant.hpp"

namespace simrun::test {
namespace {

// `rate` from 0, with nothing else.
Plant area_of(const std::string& rate, double end, double area, const std::string& definitions = "") {
    return {fmt::format("{}Y_ EQU 0\nY_ INTEGRATE ({})", definitions, rate), end, {{"Y_", area}}};
}

TEST_F(Solver, FindsANarrowPulseHoweverItIsWritten) {
    const std::vector<std::string> pulses = {
        "(AC1>From_)&(AC1<From_+Width)",
        "Abs(AC1-From_-Width/2)<Width/2",
        "Int((AC1-From_)/Width+10000000000)=10000000000",
        "(AC1-From_)#(AC1-From_-Width)<0",
        "FN$Steps",
        "FN$Peak",
        "BV$During",
        "Inside(AC1)",
    };
    for (const std::string& pulse : pulses) {
        hold([&] {
            const double end = scale_between(10, 1e5);
            // On a grid of powers of two, so that the sums in the model are exact.
            const double width = std::exp2(std::floor(std::log2(end * scale_between(1e-5, 1e-2))));
            const double from = width * std::floor(between(0.1, 0.9) * end / width);
            const std::string definitions = fmt::format(
                "From_ EQU {0}\nWidth EQU {1}\nSteps FUNCTION AC1,D3\n{0},0/{2},1/{3},0\n"
                "Peak FUNCTION AC1,C3\n{0},0/{4},2/{2},0\nDuring BVARIABLE AC1>={0}&AC1<={2}\n"
                "PROCEDURE Inside(When) BEGIN IF (When<{0}) THEN RETURN 0; IF (When>{2}) THEN RETURN 0; RETURN 1; "
                "END;\n",
                from, width, from + width, end, from + width / 4);
            Plant plant = area_of(pulse, end, width, definitions);
            plant.truths.front().scale = pulse.starts_with("Int") ? 30 * width : 0;  // its sum has five decimals
            return plant;
        });
    }
}

TEST_F(Solver, FollowsAShiftPattern) {
    hold([&] {
        const double days = std::floor(between(2, 12));
        const double from = std::floor(between(0, 12));
        const double hours = std::floor(between(1, 10));
        return area_of(fmt::format("(AC1@24>={})&(AC1@24<{})", from, from + hours), 24 * days, days * hours);
    });
    hold([&] {
        const double slots = std::floor(between(3, 40));
        const double length = std::floor(between(1, 1000));
        return area_of(fmt::format("MX$Plan(1,AC1/{}+1)+AC1\\{}", length, length), slots * length,
                       length * (7 + slots * (slots - 1) / 2), "Plan MATRIX ,1,50\nINITIAL MX$Plan(1,2),7\n");
    });
}

TEST_F(Solver, SeesASmoothBumpOfAnyWidth) {
    const auto bump = [&](const std::string& shape, const std::function<double(double)>& integral) {
        hold([&] {
            const double end = scale_between(10, 1e6);
            const double middle = between(0.2, 0.8) * end;
            const double width = end * scale_between(1e-6, 1e-2);
            const double area = integral((end - middle) / width) - integral(-middle / width);
            return area_of(fmt::format("1+{}#{}", end / width, shape), end, end + end * area,
                           fmt::format("Off VARIABLE (AC1-{})/{}\n", middle, width));
        });
    };
    const auto bell = [](double x) { return std::sqrt(pi) / 2 * std::erf(x); };
    bump("Exp(0-V$Off^2)", bell);
    bump("2.718281828459045^(0-V$Off#V$Off)", bell);
    bump("1/(1+V$Off#V$Off)", [](double x) { return std::atan(x); });
    const auto ramp = [](double x) { return x * std::atan(x) - std::log1p(x * x) / 2; };
    bump("(Atn(V$Off+3)-Atn(V$Off-3))", [&](double x) { return ramp(x + 3) - ramp(x - 3); });
}

TEST_F(Solver, CountsTheCrestsOfAWave) {
    hold([&] {
        const double speed = scale_between(0.01, 100);
        const double turns = std::floor(between(5, 60));
        const double level = 1 - scale_between(1e-4, 0.5);
        return area_of(fmt::format("Sin({}#AC1)>{}", speed, level), turns * 2 * pi / speed,
                       turns * 2 * std::acos(level) / speed);
    });
}

TEST_F(Solver, FindsEveryCrossingOfAPolynomial) {
    hold([&] {
        const double first = between(1, 2);
        const double second = first + scale_between(1e-2, 1);
        const double third = between(4, 9);
        const double sum = first + second + third;
        return Plant{fmt::format("Y_ EQU ({})\nY_ INTEGRATE (3#AC1#AC1-{}#AC1+{}),0,Hit", -first * second * third,
                                 2 * sum, first * second + first * third + second * third),
                     scale_between(10, 1e5),
                     {{"N$Hit", 3}, {"X$Times", sum}}};
    });
}

TEST_F(Solver, FindsEveryCrossingOfASpring) {
    hold([&] {
        const double speed = scale_between(0.01, 100);
        const double turns = std::floor(between(2, 12));
        const double height = scale_between(1e-9, 1e9);
        // The two crossings of each turn lie evenly about its crest.
        return Plant{fmt::format("Y_ EQU 0\nSpeed EQU {}\nY_ INTEGRATE Speed,{},Hit\nSpeed INTEGRATE (0-{}#Y_)",
                                 height * speed, height * (1 - scale_between(1e-4, 0.5)), speed * speed),
                     turns * 2 * pi / speed,
                     {{"N$Hit", 2 * turns}, {"X$Times", turns * (2 * turns - 1) * pi / speed}, {"Y_", 0, height}}};
    });
}

TEST_F(Solver, AThresholdThatJumpsOverItsVariableIsCrossed) {
    hold([&] {
        const double when = between(1, 9);
        return Plant{fmt::format("Y_ EQU 0\nY_ INTEGRATE 1,(20-19.5#(AC1>{})),Hit", when),
                     10,
                     {{"N$Hit", 1}, {"X$Times", when}, {"Y_", 10}}};
    });
}

TEST_F(Solver, ALevelThatIsOnlyApproachedIsNotCrossed) {
    hold([&] {
        const double room = between(-30, 30);
        return Plant{fmt::format("Y_ EQU 90\nY_ INTEGRATE (({0})-Y_),({0}),Hit", room),
                     scale_between(50, 1e6),
                     {{"N$Hit", 0}, {"Y_", room}}};
    });
}

TEST_F(Solver, ALevelThatIsOnlyTouchedIsNotCrossed) {
    hold([&] {
        const double speed = scale_between(0.01, 100);
        return Plant{fmt::format("Y_ EQU 0\nY_ INTEGRATE ({0}#Sin({0}#AC1)),0,Hit,2,Hit", speed),
                     between(10, 100) / speed,
                     {{"N$Hit", 0}}};
    });
}

// The lower tank follows the square of an inflow that dies away, and is the stiffer the emptier it gets.
TEST_F(Solver, DrainsOneTankThroughAnother) {
    for (const std::string flow : {"Sqr(Y_)", "Y_"}) {
        hold([&] {
            const double depth = between(1, 9);
            return Plant{fmt::format("Y_ EQU {1}\nY_2 EQU 0\nOut EQU 0\nY_ INTEGRATE (0-{0})\n"
                                     "Y_2 INTEGRATE ({0}-Sqr(Y_2))\nOut INTEGRATE (Sqr(Y_2))",
                                     flow, depth),
                         scale_between(40, 1000),
                         {{"Y_2", 0, 1}, {"Out", depth}}};
        });
    }
}

// The depth is Sin(t)^4, which starts from 0 and comes back to touch it, where its root is steepest.
TEST_F(Solver, FollowsARootThatTouchesZero) {
    hold([&] {
        const double drain = between(4, 20);
        const double end = between(4, 10);
        return Plant{fmt::format("Y_ EQU 0\nY_ INTEGRATE (4#Sin(AC1)^3#Cos(AC1)+{}#(Sin(AC1)^2-Sqr(Y_)))", drain),
                     end,
                     {{"Y_", std::pow(std::sin(end), 4), 1}}};
    });
}

TEST_F(Solver, KeepsARelativeErrorAtAnySize) {
    hold([&] {
        const double start = scale_between(1e-15, 1e15);
        const double growth = between(-40, 40);
        const double end = scale_between(1e-3, 1e6);
        return Plant{fmt::format("Y_ EQU {}\nY_ INTEGRATE (({})#Y_)", start, growth / end),
                     end,
                     {{"Y_", start * std::exp(growth)}}};
    });
}

// The last of a row of equal lags follows Erlang's distribution. Each starts from 0 as a higher power of the time.
TEST_F(Solver, StartsARowOfLagsFromZero) {
    hold([&] {
        const int lags = static_cast<int>(between(6, 14));
        const double start = std::floor(scale_between(1, 1e6));
        std::string equations = fmt::format("Y_ EQU 0\nY_ INTEGRATE ((AC1>{})-Y_)", start);
        double left = 1;
        double term = 1;
        for (int lag = 1; lag < lags; ++lag) {
            equations += fmt::format("\nY_{0} EQU 0\nY_{0} INTEGRATE (Y_{1}-Y_{0})", lag,
                                     lag == 1 ? "" : std::to_string(lag - 1));
            left += term *= 10.0 / lag;
        }
        return Plant{equations, start + 10, {{fmt::format("Y_{}", lags - 1), 1 - left * std::exp(-10)}}};
    });
}

TEST_F(Solver, ASpringComesToRest) {
    hold([&] {
        const double rest = scale_between(1e-3, 1e6);
        return Plant{fmt::format("Y_ EQU 0\nSpeed EQU 0\nY_ INTEGRATE Speed\nSpeed INTEGRATE ({}-Y_-Speed)", rest),
                     scale_between(100, 1e7),
                     {{"Y_", rest}, {"Speed", 0, rest}}};
    });
}

// An explicit method would need from ten million to a hundred thousand million steps.
TEST_F(Solver, SolvesAStiffSensor) {
    hold([&] {
        const double lag = scale_between(1e-10, 1e-6);
        const double level = between(0.1, 0.9);
        return Plant{fmt::format("Y_ EQU 5\nY_ INTEGRATE ((Cos(AC1)-Y_)/{}),{},Hit", lag, level),
                     4 * pi + 0.1,
                     {{"Y_", std::cos(0.1) + lag * std::sin(0.1)}, {"N$Hit", 4}, {"X$Times", 8 * pi}}};
    });
}

// Robertson's reactions. The values at time 40 are from Hairer and Wanner's book on stiff problems.
TEST_F(Solver, SolvesStiffChemistry) {
    hold([] {
        return Plant{
            "Y_ EQU 1\nY_2 EQU 0\nY_3 EQU 0\nY_ INTEGRATE (1e4#Y_2#Y_3-0.04#Y_)\n"
            "Y_2 INTEGRATE (0.04#Y_-1e4#Y_2#Y_3-3e7#Y_2^2)\nY_3 INTEGRATE (3e7#Y_2^2)",
            40,
            {{"Y_", 0.7158270687}, {"Y_2", 9.185534765e-6}, {"Y_3", 0.2841637457}}};
    });
}

// The root of the depth above the hole falls at a steady rate.
TEST_F(Solver, DrainsATankByTheRootOfItsDepth) {
    for (const std::string root : {"Sqr(Y_-Hole)", "(Y_-Hole)^0.5"}) {
        for (const double hole : {0, 2}) {
            hold([&] {
                const double depth = between(1, 20);
                const double empty_at = 2 * std::sqrt(depth);
                // So flat is the end that an error in the depth is its root in the time.
                return Plant{
                    fmt::format("Hole EQU {}\nY_ EQU {}\nY_ INTEGRATE (0-{}),Hole,Hit", hole, hole + depth, root),
                    empty_at * scale_between(1.1, 1000),
                    {{"Y_", hole, 1}, {"N$Hit", 1}, {"X$Times", empty_at, 1000 * empty_at}}};
            });
        }
    }
}

// Once a tank is empty, its pump passes on just what flows in.
TEST_F(Solver, SlidesAlongSwitches) {
    hold([&] {
        const double inflow = between(0.5, 2);
        const double depth = between(1, 10);
        const double end = scale_between(100, 1e5);
        return Plant{fmt::format("Y_ EQU {0}\nY_2 EQU 0\nOut EQU 0\nY_ INTEGRATE ({1}-5#(Y_>0)),0,Hit\n"
                                 "Y_2 INTEGRATE (5#(Y_/3>0)-3#(Y_2>0))\nOut INTEGRATE (3-3#(Y_2<=0))",
                                 depth, inflow),
                     end,
                     {{"Y_", 0, 1},
                      {"Y_2", 0, 1},
                      {"Out", depth + inflow * end},
                      {"N$Hit", 1},
                      {"X$Times", depth / (5 - inflow)}}};
    });
}

// The heater holds 20 degrees until the loss, which grows with time, is more than it can make up.
TEST_F(Solver, LeavesASwitchThatNoLongerHolds) {
    hold([&] {
        const double power = between(2, 9);
        return Plant{fmt::format("PROCEDURE Heater() BEGIN IF (Y_<20) THEN RETURN {0}; RETURN 0; END;\n"
                                 "Y_ EQU 19.5\nUsed EQU 0\nY_ INTEGRATE (Heater()-AC1)\nUsed INTEGRATE (Heater())",
                                 power),
                     power + 4,
                     {{"Y_", 12}, {"Used", 0.5 + power * power / 2 + 4 * power}}};
    });
}

// It stays empty until the inflow has grown to the pump's rate.
TEST_F(Solver, SlidesFromTheStartUnderAChangingInflow) {
    hold([&] {
        const double pump = between(1, 5);
        return Plant{fmt::format("Y_ EQU 0\nHeld EQU 0\nY_ INTEGRATE (AC1-{}#(Y_>0)),0,Hit\nHeld INTEGRATE Y_", pump),
                     pump + 6,
                     {{"Y_", 18}, {"Held", 36}, {"N$Hit", 0}}};
    });
}

TEST_F(Solver, TwoStocksRunOutInTheSameInstant) {
    hold([&] {
        const double stock = between(1, 9);
        return Plant{fmt::format("Use VARIABLE 5#((Y_>0)&(Y_2>0))\nY_ EQU {0}\nY_2 EQU {0}\nUsed EQU 0\n"
                                 "Y_ INTEGRATE (1-V$Use)\nY_2 INTEGRATE (1-V$Use)\nUsed INTEGRATE V$Use",
                                 stock),
                     100,
                     {{"Y_", 0, 1}, {"Used", 100 + stock}}};
    });
}

TEST_F(Solver, TwoTanksLevelOutThroughAPipe) {
    hold([&] {
        const double depth = between(1, 9);
        return Plant{fmt::format("Flow VARIABLE ((Y_>Y_2)-(Y_<Y_2))#Sqr(Abs(Y_-Y_2))\nY_ EQU {}\nY_2 EQU 0\n"
                                 "Y_ INTEGRATE (0-V$Flow)\nY_2 INTEGRATE V$Flow",
                                 depth),
                     scale_between(4, 1000),
                     {{"Y_", depth / 2}, {"Y_2", depth / 2}}};
    });
}

// In each turn it rises as 1 - cos to its limit, rests there until the rate turns, and falls back to 0.
TEST_F(Solver, ComingToALimitIsACrossingAndLeavingItIsNone) {
    hold([&] {
        const double limit = between(0.2, 1.8);
        const double turns = std::floor(between(2, 9));
        return Plant{
            fmt::format("Y_ EQU 0\nY_ INTEGRATE (Sin(AC1)#((Y_<{0}|Sin(AC1)<0)&(Y_>0|Sin(AC1)>0))),{0},Hit", limit),
            turns * 2 * pi,
            {{"N$Hit", turns}, {"X$Times", turns * (std::acos(1 - limit) + (turns - 1) * pi)}}};
    });
}

TEST_F(Solver, FindsTheCrossingsOfASmallWaveOnALargeLevel) {
    hold([&] {
        const double level = scale_between(1e3, 1e6);
        return Plant{
            fmt::format("Y_ EQU {0}\nY_ INTEGRATE (0.1#Sin(AC1)),({0}+0.1),Hit", level), 10 * pi, {{"N$Hit", 10}}};
    });
}

TEST_F(Solver, DryFrictionStopsASledge) {
    for (const std::string sign : {"((Speed>0)-(Speed<0))", "Speed/Abs(Speed)"}) {
        hold([&] {
            const double speed = between(1, 30);
            return Plant{
                fmt::format("Y_ EQU 0\nSpeed EQU {}\nY_ INTEGRATE Speed\nSpeed INTEGRATE (1-3#{})", speed, sign),
                scale_between(20, 1000),
                {{"Y_", speed * speed / 4}, {"Speed", 0, 1}}};
        });
    }
}

}  // namespace
}  // namespace simrun::test
