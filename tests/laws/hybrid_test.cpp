// Conditions on continuous quantities, evolving parameters and the plant library, against their closed forms.
#include "laws/plant.hpp"

namespace simrun::test {
namespace {

using Conditions = Solver;
using Thresholds = Solver;
using Evolution = Solver;
using Systems = Solver;
using PlantLibrary = Solver;

// The three kinds of waiter. Each adds the time at which it finds the condition true to X$When.
std::vector<std::string> waiters_for(const std::string& condition) {
    return {fmt::format("Before PLACE 1,,1\nGo TRANSITION T Before,,0,({}),(SetSave(When,X$When+AC1))\n", condition),
            fmt::format("Seen EVENT (SetSave(When,X$When+AC1)),,({})\n", condition),
            fmt::format("GENERATE ,,,1\nTEST NE ({}),0\nSAVEVALUE When+,AC1\nTERMINATE\n", condition)};
}

// Y_ is e^(t/tau), so it is at the level at tau ln(level).
TEST_F(Conditions, AreWokenAtTheRootHoweverTheyAreWritten) {
    for (const std::string condition : {"Y_>Mark_", "Y_>=Mark_", "Y_=Mark_", "Y_#Y_>Mark_#Mark_", "Int(Y_/Mark_)",
                                        "Log(Y_)>Log(Mark_)", "BV$Above", "Is_Above(Y_)", "FN$Above"}) {
        for (const std::string& waiter : waiters_for(condition)) {
            const double tau = scale_between(1e-2, 1e4);
            const double level = between(1.5, 50);
            hold_once({fmt::format("Mark_ EQU {1}\nY_ EQU 1\nY_ INTEGRATE (Y_/{0})\nAbove BVARIABLE Y_>Mark_\n"
                                   "Above FUNCTION Y_,D2\n{1},0/1000,1\n"
                                   "PROCEDURE Is_Above(Some) BEGIN IF (Some>Mark_) THEN RETURN 1; RETURN 0; END;\n{2}",
                                   tau, level, waiter),
                       5 * tau,
                       {{"X$When", tau * std::log(level)}}});
        }
    }
}

// Sin(t) is above the level only for a moment around its first crest.
TEST_F(Conditions, SeeAWindowHoweverShort) {
    for (const std::string& waiter : waiters_for("(Y_>Mark_)&(AC1<4)")) {
        hold([&] {
            const double level = 1 - scale_between(1e-4, 0.1);
            return Plant{fmt::format("Mark_ EQU {}\nY_ EQU 0\nY_ INTEGRATE (Cos(AC1))\n{}", level, waiter),
                         scale_between(5, 500),
                         {{"X$When", std::asin(level), 10}}};
        });
    }
}

TEST_F(Conditions, ACheckFiresAtEachCrest) {
    for (const std::string wave : {"Y_", "Sin(AC1)"}) {
        hold([&] {
            const double level = between(0.1, 0.99);
            const double turns = std::floor(between(2, 30));
            return Plant{fmt::format("Y_ EQU 0\nSpeed EQU 1\nY_ INTEGRATE Speed\nSpeed INTEGRATE (0-Y_)\n"
                                     "Crest EVENT (SetSave(When,X$When+AC1)),,({}>{})",
                                     wave, level),
                         turns * 2 * pi,
                         {{"EVC$Crest", turns}, {"X$When", turns * (std::asin(level) + (turns - 1) * pi)}}};
        });
    }
}

TEST_F(Conditions, ACheckFollowsAShiftPattern) {
    hold([&] {
        const double days = std::floor(between(2, 12));
        const double from = std::floor(between(1, 12));
        return Plant{fmt::format("Y_ EQU 0\nOpens EVENT (SetSave(When,X$When+AC1)),,(AC1@24>={})", from),
                     24 * days,
                     {{"EVC$Opens", days}, {"X$When", days * (from + 12 * (days - 1))}}};
    });
}

// The hour jumps from 23 to 0, and is never 8 on the way.
TEST_F(Conditions, AJumpPassesNoValue) {
    for (const std::string shift : {"(AC1@24>=8)&(AC1@24<16)", "AC1@24=8"}) {
        hold_once({fmt::format("Y_ EQU 0\nOpens EVENT (SetSave(When,X$When+AC1)),,({})", shift),
                   240,
                   {{"EVC$Opens", 10}, {"X$When", 10 * (8 + 12 * 9)}}});
    }
}

// Y_ leaves 0 as a power of the time, and never comes back.
TEST_F(Conditions, AGentleStartIsOneChange) {
    for (const std::string rate : {"1-Exp(0-AC1)", "1-Cos(AC1)", "Sin(AC1/20)^3"}) {
        hold([&] {
            return Plant{fmt::format("Y_ EQU 0\nY_ INTEGRATE ({})\nDry EVENT 0,,(Y_<=0)", rate),
                         between(1, 50),
                         {{"EVC$Dry", 1}}};
        });
    }
}

// Whenever it sets out, each has moved exactly 1 when its time is up.
TEST_F(Conditions, ALevelThatIsReachedAsATimerEndsIsExact) {
    hold([&] {
        const double time = std::exp2(std::floor(between(0, 4))) * 5;
        return Plant{fmt::format("Y_ EQU 0\nEVOLVE Belt,Place_,{}\nGENERATE (Uniform(2,0,2)),,,100\nASSIGN Place_,0\n"
                                 "Belt ADVANCE {}\nSAVEVALUE Exact+,(P$Place_=1)\nTERMINATE",
                                 1 / time, time),
                     300,
                     {{"X$Exact", 100}}};
    });
}

TEST_F(Conditions, ALevelAtWhichTheRateStopsIsReached) {
    for (const std::string& waiter : waiters_for("Y_>=Mark_")) {
        hold([&] {
            const double from = std::floor(between(1, 500));
            const double length = std::floor(between(1, 60));
            return Plant{fmt::format("Mark_ EQU {}\nY_ EQU 0\nY_ INTEGRATE (2#((AC1>={})&(AC1<{}))),Mark_,Hit\n{}",
                                     2 * length, from, from + length, waiter),
                         scale_between(600, 1e5),
                         {{"X$When", from + length}, {"X$Times", from + length}}};
        });
    }
}

// Between two flat pieces, the spline is at half its height in the middle.
TEST_F(Conditions, ASplineRisesFromAFlatPiece) {
    hold([&] {
        const double from = std::floor(between(1, 500));
        return Plant{fmt::format("Y_ EQU 0\nLoad FUNCTION AC1,S4\n0,0/{},0/{},1/600,1\n"
                                 "Half EVENT (SetSave(When,X$When+AC1)),,(FN$Load>=0.5)",
                                 from, from + 1),
                     scale_between(600, 1e6),
                     {{"X$When", from + 0.5}}};
    });
}

// Transaction k waits until Y_, which is t^2/2, passes k.
TEST_F(Conditions, EachOfACrowdHasItsOwnMoment) {
    hold([&] {
        const int count = static_cast<int>(between(20, 200));
        double sum = 0;
        for (int each = 1; each <= count; ++each) {
            sum += std::sqrt(2.0 * each);
        }
        return Plant{fmt::format("Y_ EQU 0\nY_ INTEGRATE AC1\nGENERATE ,,,{}\nCame ASSIGN Own,N$Came\n"
                                 "TEST G Y_,P$Own\nSAVEVALUE When+,AC1\nTERMINATE",
                                 count),
                     30,
                     {{"X$When", sum}}};
    });
}

// The limit comes down to 4 at time 2, when Y_ is 2, and the rate doubles at 3.
TEST_F(Conditions, FollowAChangeOfTheLimitOrTheRate) {
    for (const std::string& waiter : waiters_for("Y_>Mark_")) {
        hold_once(
            {"Mark_ EQU 100\nY_ EQU 0\nY_ INTEGRATE (1+X$Boost)\nPROCEDURE Lower() Mark_ = 4;\n"
             "GENERATE 2,,,1\nPLUS (Lower())\nADVANCE 1\nSAVEVALUE Boost,1\nTERMINATE\n" +
                 waiter,
             10,
             {{"X$When", 3.5}}});
    }
}

// Sin(t) rises through the level at asin, and falls through it at pi - asin.
TEST_F(Thresholds, EachHasItsDirection) {
    hold([&] {
        const double level = between(0.1, 0.9);
        const double turns = std::floor(between(2, 9));
        const double whole_turns = turns * (turns - 1) * pi;
        return Plant{fmt::format("Y_ EQU 0\nY_ INTEGRATE (Cos(AC1)),5,Hit,-5,Hit\nY_ THRESHOLD {0},Up,RISING\n"
                                 "Y_ THRESHOLD {0},Down,FALLING\nY_ THRESHOLD -{0},Hit\n"
                                 "Up SAVEVALUE Ups+,AC1\nTERMINATE\nDown SAVEVALUE Downs+,AC1\nTERMINATE",
                                 level),
                     turns * 2 * pi,
                     {{"X$Ups", turns * std::asin(level) + whole_turns},
                      {"X$Downs", turns * (pi - std::asin(level)) + whole_turns},
                      {"N$Hit", 2 * turns}}};
    });
}

// Whenever it comes, each leaves at 20 + 70 e^(-stay/tau). Up to a hundred are in the pipe at once.
TEST_F(Evolution, EachPortionCoolsOnItsOwn) {
    hold([&] {
        const double tau = between(2, 20);
        return Plant{
            fmt::format("Y_ EQU 20\nEVOLVE Pipe,Heat,((Y_-P$Heat)/{0})\nGENERATE (Exponential(2,0,{1})),,,200\n"
                        "ASSIGN Heat,90\nMARK\nPipe ADVANCE (Uniform(3,1,19))\n"
                        "Left SAVEVALUE Sum+,((P$Heat-20)#Exp(M1/{0}))\nTERMINATE",
                        tau, scale_between(0.1, 2)),
            1000,
            {{"N$Left", 200}, {"X$Sum", 200 * 70, 200 * 70 * std::exp(19 / tau) / 10}}};
    });
}

// Three tokens wait at 1 a unit of time, and are worked on at 10 for the delay. So they end with 10, 11 and 12 delays.
TEST_F(Evolution, ATransitionsRateReplacesThatOfItsPlace) {
    hold([&] {
        const double delay = scale_between(0.1, 100);
        return Plant{fmt::format("Y_ EQU 0\nLine PLACE 3\nWork TRANSITION T Line,,{},,(SetSave(Sum,X$Sum+P$Age))\n"
                                 "EVOLVE Line,Age,1\nEVOLVE Work,Age,10\nGENERATE ,,,3\nASSIGN Age,0\nPUT Line",
                                 delay),
                     4 * delay,
                     {{"X$Sum", 33 * delay}}};
    });
}

// A ball is thrown up, and each kind of waiter holds it until it lands, at 2 speed / 10.
TEST_F(Evolution, AConditionWatchesTheParameter) {
    for (const std::string flight :
         {"Air ADVANCE 0\nTEST L P$Height,0\nSAVEVALUE When,AC1\nTERMINATE",
          "PUT Air\nAir PLACE\nLand TRANSITION T Air,,0,(P$Height<0),(SetSave(When,AC1))",
          "PUT Air\nAir PLACE\nLand EVENT (SetSave(When,AC1)),,(TokenSum(Air,P$Height)<0)"}) {
        hold([&] {
            const double speed = scale_between(0.1, 1000);
            return Plant{fmt::format("Y_ EQU 10\nEVOLVE Air,Height,P$Speed\nEVOLVE Air,Speed,(0-Y_)\nGENERATE ,,,1\n"
                                     "ASSIGN Height,0\nASSIGN Speed,{}\n{}",
                                     speed, flight),
                         speed,
                         {{"X$When", speed / 5}}};
        });
    }
}

// Bodies at 90 and a bath at 20 exchange heat. Their gap closes at the rate 1 + count, and no heat is lost.
TEST_F(Evolution, ARateReadsASumOverTokens) {
    hold([&] {
        const double count = std::floor(scale_between(1, 100));
        const double end = between(0.1, 3) / (1 + count);
        const double bath = (20 + 90 * count - 70 * count * std::exp(-(1 + count) * end)) / (1 + count);
        return Plant{fmt::format("Y_ EQU 20\nY_ INTEGRATE (TokenSum(Bath,P$Heat-Y_))\nBath PLACE ALL\n"
                                 "EVOLVE Bath,Heat,(Y_-P$Heat)\nGENERATE ,,,{}\nASSIGN Heat,90\nPUT Bath",
                                 count),
                     end,
                     {{"Y_", bath}, {"TokenSum(Bath,P$Heat)+Y_", 20 + 90 * count}}};
    });
}

// What the wall has gained, the portions have lost, whenever they came and went.
TEST_F(Evolution, HeatIsConservedWhileTokensComeAndGo) {
    hold([&] {
        return Plant{fmt::format("Y_ EQU 0\nY_ INTEGRATE (TokenSum(Pipe,P$Heat-Y_/50))\n"
                                 "EVOLVE Pipe,Heat,(Y_/50-P$Heat)\nGENERATE (Exponential(2,0,{})),,,150\n"
                                 "ASSIGN Heat,90\nPipe ADVANCE (Uniform(3,1,5))\nSAVEVALUE Sum+,P$Heat\nTERMINATE",
                                 scale_between(0.02, 1)),
                     300,
                     {{"X$Sum+Y_", 150 * 90}}};
    });
}

// It grows at 1 until time 2, when ALTER makes that 3. A copy that SPLIT makes at 5 has the value of that moment.
TEST_F(Evolution, OthersMayReadAndChangeTheParameters) {
    hold_once(
        {"Y_ EQU 0\nEVOLVE Grow,Size,P$Speed\nGENERATE ,,,1\nASSIGN Size,0\nASSIGN Speed,1\nJOIN All_\n"
         "Grow ADVANCE 5\nSPLIT 1,Copy\nTERMINATE\nCopy SAVEVALUE Last,P$Size\nTERMINATE\n"
         "GENERATE 2,,,1\nALTER All_,ALL,Speed,3\nADVANCE 1\nSCAN MAX All_,Size,,Size,Seen\n"
         "SAVEVALUE Seen,P$Seen\nALTER All_,ALL,Size,100\nTERMINATE",
         10,
         {{"X$Seen", 5}, {"X$Last", 106}}});
}

// Y_ is Sin(t), from a cycle of two. Twelve leaves integrate multiples of it, and one more their sum.
TEST_F(Systems, FollowersOfACycleAgreeWithIt) {
    hold([&] {
        const double end = between(1, 30);
        std::string text = "Y_ EQU 0\nSpeed EQU 1\nY_ INTEGRATE Speed\nSpeed INTEGRATE (0-Y_)\nSum EQU 0\n";
        std::string all = "0";
        for (int each = 1; each <= 12; ++each) {
            text += fmt::format("Leaf_{0} EQU 0\nLeaf_{0} INTEGRATE ({0}#Y_)\n", each);
            all += fmt::format("+Leaf_{}", each);
        }
        return Plant{fmt::format("{}Sum INTEGRATE ({})", text, all),
                     end,
                     {{"Leaf_7", 7 * (1 - std::cos(end)), 7}, {"Sum", 78 * (end - std::sin(end)), 78}}};
    });
}

// One rate leaves a value for the other, and for the model.
TEST_F(Systems, ARateMayStoreAValue) {
    hold([&] {
        const double end = between(1, 5);
        return Plant{
            "PROCEDURE Drain() BEGIN Flow = Y_; RETURN -Flow; END;\nFlow EQU 0\nY_ EQU 1\nOut EQU 0\n"
            "Y_ INTEGRATE (Drain())\nOut INTEGRATE Flow",
            end,
            {{"Out", 1 - std::exp(-end)}, {"Flow", std::exp(-end)}}};
    });
}

const char* const plant_library = "INCLUDE \"equipment.gps\"\nY_ EQU 0\n";

// Torricelli: the root of the level falls at Capacity#Opening/(2 Area). What it loses, the lower tank gains.
TEST_F(PlantLibrary, ATankDrainsThroughAValve) {
    hold([&] {
        const double depth = between(1, 9);
        const double opening = between(0.1, 1);
        const double empty_at = 2 * 3 * std::sqrt(depth) / (2 * opening);
        const double share = between(0.1, 2);
        const double level = depth * std::pow(std::max(1 - share, 0.0), 2);
        return Plant{fmt::format("{}Upper INSTANCE Tank,0,V$Tap.Flow,3,{}\nTap INSTANCE Valve,{},Upper.Level,2\n"
                                 "Lower INSTANCE Tank,V$Upper.Drawn,0",
                                 plant_library, depth, opening),
                     share * empty_at,
                     {{"Upper.Level", level, depth}, {"Lower.Level", 3 * (depth - level)}}};
    });
}

// The first is pumped dry, and then passes on just its inflow. The second spills at its height.
TEST_F(PlantLibrary, ATankStopsAtItsFloorAndItsBrim) {
    hold([&] {
        const double depth = between(1, 9);
        return Plant{fmt::format("{}Upper INSTANCE Tank,1,4,1,{}\nLower INSTANCE Tank,V$Upper.Drawn,0,2,0,3\n"
                                 "Out EQU 0\nOut INTEGRATE V$Upper.Drawn",
                                 plant_library, depth),
                     20,
                     {{"Upper.Level", 0}, {"Lower.Level", 3}, {"Out", depth + 20}}};
    });
}

// It gains and loses 1 in turn, for 10 units of time each. Thresholds and conditions see each limit once a cycle.
TEST_F(PlantLibrary, ATanksLimitsCanBeWaitedFor) {
    for (const std::string inflow : {"(2#(AC1@20<10))", "(1+Sin(AC1#0.3141592653589793))"}) {
        hold([&] {
            return Plant{fmt::format("{0}Vat INSTANCE Tank,{1},1,1,0,{2}\nVat.Level THRESHOLD {2},Hit,RISING\n"
                                     "Vat.Level THRESHOLD 0,Hit,FALLING\nFull EVENT 0,,(Vat.Level>={2})\n"
                                     "Dry EVENT 0,,(Vat.Level<=0)\nBelow EVENT 0,,(Vat.Level<0)",
                                     plant_library, inflow, between(1, 5)),
                         199.9,
                         {{"N$Hit", 20}, {"EVC$Full", 10}, {"EVC$Dry", 11}, {"EVC$Below", 0}}};
        });
    }
}

// The command is t/10. It jams at 0.2 from time 2 to 6, and is fully open from 10. The head is 4, and then -9.
TEST_F(PlantLibrary, AValveJamsAndPassesBothWays) {
    hold_once({fmt::format("{}Tap INSTANCE Valve,(AC1/10),(4-13#(AC1>10))\nOut EQU 0\nOut INTEGRATE V$Tap.Flow\n"
                           "Script EVENT (Schedule(Tap.Jam,2)+Schedule(Tap.Free,6)),0",
                           plant_library),
               11,
               {{"Out", 2 * (0.2 + 0.8 + 3.2) - 3}}});
}

TEST_F(PlantLibrary, ALagTrailsARampByItsTime) {
    hold([&] {
        const double time = scale_between(0.01, 100);
        const double end = between(1, 20);
        return Plant{fmt::format("{}Slow INSTANCE Lag,AC1,{},5", plant_library, time),
                     end,
                     {{"Slow.Output", end - time + (5 + time) * std::exp(-end / time), time}}};
    });
}

// It reads t + 100 each 2. It fails at 5 and is mended at 9, fails by order at 11, and so is mended at 15 and not
// before.
TEST_F(PlantLibrary, ASensorSamplesAndFails) {
    for (const auto& [end, reading] : {std::pair(3.0, 102), {8.5, 104}, {10.5, 110}, {15.5, 110}, {18.5, 118}}) {
        hold_once({fmt::format("{}Gauge INSTANCE Sensor,AC1,2,100,5,4\nScript EVENT (Schedule(Gauge.Fail,0)),11",
                               plant_library),
                   end,
                   {{"Gauge.Output", static_cast<double>(reading)}}});
    }
}

// The room tends to 40 with the heater on, and to 10 with it off. It starts at the lower point, so it heats first.
TEST_F(PlantLibrary, ARelayKeepsARoomInItsBand) {
    hold([&] {
        const double low = between(15, 20);
        const double high = low + scale_between(0.1, 10);
        const double heating = std::log((40 - low) / (40 - high));
        const double cooling = std::log((high - 10) / (low - 10));
        const double cycles = std::floor(between(1, 20));
        return Plant{fmt::format("{0}Room INSTANCE Lag,(10+30#Heater.Output),1,{1}\n"
                                 "Heater INSTANCE Relay,Room.Output,{1},{2}\nUsed EQU 0\nUsed INTEGRATE Heater.Output",
                                 plant_library, low, high),
                     cycles * (heating + cooling) - cooling / 2,
                     {{"EVC$Heater.Switch_Off", cycles}, {"Used", cycles * heating, 10}}};
    });
}

// An integral time equal to the plant's own leaves a loop of the first order, with the time constant time/gain.
TEST_F(PlantLibrary, APiControllerCancelsALag) {
    hold([&] {
        const double time = scale_between(0.1, 100);
        const double gain = between(0.5, 20);
        const double end = between(0.1, 3) * time / gain;
        return Plant{
            fmt::format("{0}Control INSTANCE PID,7,Oven.Output,{1},{2}\nOven INSTANCE Lag,V$Control.Output,{2}",
                        plant_library, gain, time),
            end,
            {{"Oven.Output", 7 * (1 - std::exp(-end * gain / time))}}};
    });
}

// Measured is 3 + t, so the error is -t, its integral -t^2/2, and the smoothed slope 1 - e^(-10 t/Derivative_Time).
TEST_F(PlantLibrary, APidControllerAnswersARamp) {
    hold([&] {
        const double end = between(0.1, 5);
        const double slope = 1 - std::exp(-10 * end / 4);
        return Plant{fmt::format("{}Control INSTANCE PID,3,(3+AC1),2,5,4", plant_library),
                     end,
                     {{"V$Control.Output", -2 * (end + end * end / 2 / 5 + 4 * slope)}}};
    });
}

TEST_F(PlantLibrary, APidControllerAboveItsSensorStartsAtRest) {
    hold_once({fmt::format("{}Control INSTANCE PID,50,Gauge.Output,1,0,1\nGauge INSTANCE Sensor,50,1", plant_library),
               0.01,
               {{"V$Control.Output", 0, 1}}});
}

// After a long time at its limit of 1, the integral is 1 and no more. Half a unit after the error has become -0.25, it
// has lost 2#0.25#0.5.
TEST_F(PlantLibrary, APidControllerDoesNotWindUp) {
    hold_once({fmt::format("{}Control INSTANCE PID,(5-5.25#(AC1>100)),0,2,1,0,0,1", plant_library),
               100.5,
               {{"V$Control.Output", 1 - 0.5 - 0.25}}});
}

}  // namespace
}  // namespace simrun::test
