// Whether a study has the confidence that it claims. Formulas with known means stand in for models, so that hundreds
// of whole studies take a moment.
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <vector>

#include "analysis/study/conduct.hpp"
#include "engine/kernel/random.hpp"

namespace simrun {
namespace {

using namespace analysis;

constexpr int seeds = 200;
constexpr int nine_in_ten = seeds * 9 / 10;
constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

// The random numbers of one replication, which every scenario gets in the same order.
class Draws {
public:
    Draws(int seed, Count replication)
        : streams_({Generator::xoshiro, static_cast<std::uint64_t>(seed), replication}, faults_, {}) {}

    double uniform() { return streams_[1].positive_uniform(); }
    double rare() { return uniform() < 0.05 ? 1 : 0; }
    double exponential() { return -std::log(uniform()); }
    double normal() {
        const double radius = std::sqrt(2 * exponential());
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

private:
    WorldFaults faults_{false, {}};
    RandomStreams streams_;
};

using Formula = std::function<std::vector<double>(Draws&, double scenario)>;

class Deaf final : public StudyListener {
    void round_begins(Count /*tasks*/) override {}
    void task_done(const Task& /*task*/, const TaskResult& /*seen*/, bool /*is_recalled*/) override {}
};

StudyFindings study_of(const Plan& plan, const Formula& formula, int seed) {
    OneWorker worker([&](const Task& task) {
        Draws draws(seed, task.replication);
        return TaskResult{task.replication == Task::draw_check ? std::vector<double>{1}
                                                               : formula(draws, static_cast<double>(task.scenario)),
                          {"tables.T.mean"}};
    });
    Deaf listener;
    return conduct_study(plan, worker, nullptr, listener);
}

Plan plan_of(Count first, Count most, std::optional<double> precision = {}) {
    Plan plan;
    plan.measures = {{"value", {}}};
    plan.first_replications = first;
    plan.most_replications = most;
    plan.confidence = 0.95;
    plan.precision = precision;
    return plan;
}

Plan by_default() {
    return plan_of(10, most_awaited);
}

Plan to_precision(double share) {
    return plan_of(10, 10'000, share);
}

Plan search(Count first = 10, Count most = 10'000) {
    Plan plan = plan_of(first, most);
    plan.grid.add({"Spare", "SPARE", {0, 1}});
    plan.goal = Goal{};
    return plan;
}

int times_covered(const Plan& plan, double mean, const std::function<double(Draws&)>& value) {
    const Formula formula = [&](Draws& draws, double /*scenario*/) { return std::vector{value(draws)}; };
    int covered = 0;
    for (int seed = 1; seed <= seeds; ++seed) {
        const Estimate estimate = study_of(plan, formula, seed).scenarios[0].estimates[0];
        covered += estimate.low <= mean && mean <= estimate.high ? 1 : 0;
    }
    return covered;
}

// How often a search names each of two scenarios as the best, with confidence.
std::vector<int> wins(const Plan& plan, const Formula& formula) {
    std::vector<int> times(2);
    for (int seed = 1; seed <= seeds; ++seed) {
        const Verdict verdict = study_of(plan, formula, seed).verdict.value_or(Verdict());
        if (verdict.is_clear && verdict.is_confident) {
            ++times[verdict.leaders.front()];
        }
    }
    return times;
}

TEST(Coverage, OfARareFailure) {
    const auto success = [](Draws& draws) { return 1 - draws.rare(); };
    EXPECT_GE(times_covered(by_default(), 0.95, success), nine_in_ten);
    EXPECT_GE(times_covered(to_precision(0.02), 0.95, success), nine_in_ten);
    // Student's interval alone misses at two failures or fewer, and so covers 88% of the time.
    EXPECT_GE(times_covered(plan_of(100, 100), 0.95, success), nine_in_ten + 4);
}

TEST(Coverage, OfRareStatisticsOfAReport) {
    Plan plan = by_default();
    plan.measures.clear();
    const auto now_and_then = [](double otherwise) {
        return [otherwise](Draws& draws) { return draws.rare() == 1 ? draws.exponential() : otherwise; };
    };
    EXPECT_GE(times_covered(plan, 1, now_and_then(no_value)), nine_in_ten);
    EXPECT_GE(times_covered(plan, 0.05, now_and_then(0)), nine_in_ten);
    EXPECT_GE(times_covered(plan, 0.05, &Draws::rare), nine_in_ten);

    const auto replications = [&](double share) {
        const Formula value = [&](Draws& draws, double /*scenario*/) {
            return std::vector{draws.uniform() < share ? draws.normal() : no_value};
        };
        return study_of(plan, value, 1).scenarios[0].completed;
    };
    EXPECT_EQ(replications(0.7), 100);
    EXPECT_GE(replications(0.05), 800);
    EXPECT_LE(replications(0.01), 800);
}

TEST(Coverage, OfARareCostAmongNoise) {
    const auto cost = [](Draws& draws) {
        const double usual = 100 + draws.normal();
        return draws.rare() == 1 ? usual + 1000 : usual;
    };
    EXPECT_GE(times_covered(to_precision(0.2), 150, cost), nine_in_ten);
}

// The mean of a lognormal is exp(sigma^2 / 2). Its skewness here is 33.
TEST(Coverage, OfASkewedMeasure) {
    const auto value = [](Draws& draws) { return std::exp(1.5 * draws.normal()); };
    EXPECT_GE(times_covered(to_precision(0.5), std::exp(1.125), value), nine_in_ten);
}

TEST(Coverage, OfANormalMeasureIsNotOverdone) {
    const int covered = times_covered(by_default(), 0, &Draws::normal);
    EXPECT_GE(covered, nine_in_ten);
    EXPECT_LT(covered, seeds);
}

// A spare costs 30. Without one, a failure costs 1000, which is 50 on average. The noise cancels in the differences.
std::vector<double> cost_of_spare(Draws& draws, double spare) {
    const double noise = draws.normal();
    return {noise + 30 * spare + (1 - spare) * 1000 * draws.rare()};
}

TEST(Verdicts, WaitForARareCostWhenTheDifferencesHaveNotVaried) {
    EXPECT_GE(wins(search(), cost_of_spare)[1], nine_in_ten);
}

TEST(Verdicts, WaitForARareCostWhenTheDifferencesAreNoisy) {
    const Formula cost = [](Draws& draws, double spare) {
        const double noise = draws.normal();
        return std::vector{spare * (10 + noise) + (1 - spare) * 1000 * draws.rare()};
    };
    EXPECT_GE(wins(search(), cost)[1], nine_in_ten);
    EXPECT_EQ(wins(search(10, 10), cost)[0], 0);
}

// Without the spare, 5% of runs fail, and 1% are allowed to.
TEST(Verdicts, WaitForARareBreachOfAConstraint) {
    Plan plan = search();
    plan.measures.push_back({"failed", {}});
    plan.goal = Goal{.constraints = {{"failed <= 0.01", 1, 0.01}}};
    const Formula run = [](Draws& draws, double spare) { return std::vector{spare, (1 - spare) * draws.rare()}; };
    EXPECT_GE(wins(plan, run)[1], nine_in_ten);
}

// The second has a value only on days above 0.5, and is 0.1 lower on each of them. Its mean is 0.65 against 0.5.
TEST(Verdicts, GoByTheMeansWhenSomeReplicationsHaveNoValue) {
    const Formula wait = [](Draws& draws, double scenario) {
        const double day = draws.uniform();
        return std::vector{scenario == 0 ? day : day > 0.5 ? day - 0.1 : no_value};
    };
    EXPECT_GE(wins(search(), wait)[0], nine_in_ten);
}

}  // namespace
}  // namespace simrun
