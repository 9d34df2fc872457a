// The generator, the statistics and the crew, each alone.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <vector>

#include "analysis/study/scenarios.hpp"
#include "analysis/study/statistics.hpp"
#include "analysis/study/study_error.hpp"
#include "apps/platform/worker_pool.hpp"
#include "engine/kernel/random.hpp"

namespace simrun::analysis {
namespace {

using testing::ElementsAre;

// From (1, 2, 3, 4) the first is (1 + 4) * 2^23 + 1. The state is then (7, 0, 262146, 6 * 2^45), and rotating
// 6 * 2^45 + 7 by 23 bits gives 7 * 2^23 + 6 * 2^4.
TEST(Xoshiro, FollowsItsDefinition) {
    Xoshiro generator({1, 2, 3, 4});
    EXPECT_EQ(generator.next(), 5U * (1U << 23) + 1);
    EXPECT_EQ(generator.next(), 7U * (1U << 23) + 96 + 7);
}

// With a million values, 20000 draws would hold about 200 repeats.
TEST(Xoshiro, GivesEachSeedReplicationAndStreamItsOwnFineUniforms) {
    const WorldFaults faults(false, {});
    std::set<double> seen;
    Moments moments;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        for (Count replication = 1; replication <= 100; ++replication) {
            RandomStreams streams({Generator::xoshiro, seed, replication}, faults, {});
            for (EntityNumber stream = 1; stream <= 10; ++stream) {
                const double value = streams[stream].uniform();
                seen.insert(value);
                moments.add(value);
            }
        }
    }
    EXPECT_EQ(seen.size(), 20'000U);
    EXPECT_NEAR(moments.mean(), 0.5, 0.01);
    EXPECT_NEAR(moments.deviation(), std::sqrt(1.0 / 12), 0.005);
}

// A step of GPSS World's generator shows 24 of its 31 bits, and the next two steps tell which the others were.
std::uint64_t state_of(RandomStream& stream) {
    constexpr std::uint32_t shown = 1U << 24;
    const auto step = [](std::uint64_t state) { return state * 397204094 % RandomStream::modulus; };
    std::uint64_t state = stream.below(shown);
    const std::uint32_t second = stream.below(shown);
    const std::uint32_t third = stream.below(shown);
    while (state < RandomStream::modulus && (step(state) % shown != second || step(step(state)) % shown != third)) {
        state += shown;
    }
    return state;
}

bool are_in_a_small_ratio(std::uint64_t a, std::uint64_t b) {
    for (std::uint64_t p = 1; p <= 50; ++p) {
        for (std::uint64_t q = 1; p * q <= 50; ++q) {
            if (p * a % RandomStream::modulus == q * b % RandomStream::modulus) {
                return true;
            }
        }
    }
    return false;
}

// Streams whose seeds are in a ratio keep it at every step.
TEST(GpssGenerator, GivesReplicationsStreamsInNoSmallRatio) {
    const WorldFaults faults(false, [](const WorldFault& /*told*/) {});
    RandomStream two({2, faults});
    RandomStream three({3, faults});
    ASSERT_TRUE(are_in_a_small_ratio(state_of(two), state_of(three)));
    std::vector<std::uint64_t> states;
    for (Count replication = 1; replication <= 30; ++replication) {
        RandomStreams streams({Generator::gpss_world, 1, replication}, faults, {});
        for (EntityNumber stream = 1; stream <= 3; ++stream) {
            const std::uint64_t state = state_of(streams[stream]);
            ASSERT_LT(state, RandomStream::modulus);
            EXPECT_TRUE(std::ranges::none_of(states, [&](auto other) { return are_in_a_small_ratio(state, other); }));
            states.push_back(state);
        }
    }
}

// Tables give t = 2.776445 for 4 degrees of freedom at 95%.
TEST(Estimate, IsStudentsInterval) {
    Moments moments;
    for (const double value : {1, 2, 3, 4, 5}) {
        moments.add(1e6 + value);
    }
    const Estimate estimate = estimate_of(moments, 0.95);
    EXPECT_DOUBLE_EQ(estimate.mean, 1e6 + 3);
    EXPECT_DOUBLE_EQ(estimate.deviation, std::sqrt(2.5));
    EXPECT_NEAR(estimate.high - estimate.mean, 2.776445 * std::sqrt(0.5), 1e-6);
}

// One event in 100 has a skewness of 0.98 / sqrt(0.0099) and a standard error of 0.01. Tables give t = 1.984217.
TEST(Estimate, IsLongerOnTheSideOfALongTail) {
    for (const double event : {1, -1}) {
        Moments moments(60, 0);
        for (int run = 0; run < 40; ++run) {
            moments.add(run == 7 ? event : 0);
        }
        const double skewness = 0.98 / std::sqrt(0.0099);
        EXPECT_NEAR(moments.skewness(), event * skewness, 1e-9);
        const double t = 1.984217;
        const Estimate estimate = estimate_of(moments, 0.95);
        EXPECT_NEAR(event > 0 ? estimate.low : -estimate.high, 0.01 * (1 - t), 1e-7);
        EXPECT_NEAR(event > 0 ? estimate.high : -estimate.low, 0.01 * (1 + t + skewness * (1 + 2 * t * t) / 60), 1e-7);
    }
}

TEST(Mser, DropsTheTransientAndHalfAtMost) {
    EXPECT_EQ(mser_truncation(std::vector<double>{90, 50, 20, 5, 6, 5, 6, 5, 6, 5}), 3U);
    EXPECT_EQ(mser_truncation(std::vector<double>{4, 4, 4, 4, 4, 4}), 0U);
    EXPECT_EQ(mser_truncation(std::vector<double>{1, 2, 3, 4, 5, 6, 7, 8}), 4U);
}

TEST(Sweep, ReadsRangesAndLists) {
    EXPECT_THAT(read_sweep("sweep", "a=1..3", {"A"}).values, ElementsAre(1, 2, 3));
    EXPECT_THAT(read_sweep("sweep", "a=-0.1..0.3:0.1", {"A"}).values, ElementsAre(-0.1, 0, 0.1, 0.2, 0.3));
    EXPECT_THAT(read_sweep("sweep", "a=9,1..6:2", {"A"}).values, ElementsAre(9, 1, 3, 5));
    for (const char* text : {"a", "a=", "a=3..1", "a=1..3:0", "a=1,1", "a=1..x", "a=nan", "a=1...3"}) {
        EXPECT_THROW(read_sweep("sweep", text, {"A"}), StudyError) << text;
    }
    EXPECT_EQ(read_sweep("sweep", "a=1..10000", {"A"}).values.size(), max_scenarios);
    EXPECT_THROW(read_sweep("sweep", "a=0..10000", {"A"}), StudyError);
}

TEST(Grid, ComparesScenariosThatDifferInOneName) {
    Grid grid;
    grid.add({"a", "A", {1, 2}});
    grid.add({"b", "B", {10, 20, 30}});
    EXPECT_EQ(grid.describe(4), "a=2 b=20");
    EXPECT_EQ(grid.neighbour(4), 3U);
    EXPECT_EQ(grid.neighbour(3), 0U);
    EXPECT_EQ(grid.neighbour(0), std::nullopt);
}

std::vector<TaskResult> echo_tasks(const std::vector<Task>& tasks) {
    std::vector<TaskResult> seen(tasks.size());
    for (std::size_t place = 0; place < tasks.size(); ++place) {
        if (tasks[place].replication == 5000) {
            throw StudyInterrupted();
        }
        seen[place].values = {static_cast<double>(tasks[place].replication)};
    }
    return seen;
}

TEST(WorkerPool, HandsBackInOrderAndPassesOnAnError) {
    std::vector<double> taken;
    apps::WorkerPool pool(std::vector<apps::Worker>(8, {echo_tasks}));
    Round round{5000,
                [](Count index) {
                    return Task{0, index};
                },
                [&](const TaskResult& seen) { taken.push_back(seen.values.front()); }};
    pool.perform(round);
    std::vector<double> expected(5000);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(taken, expected);

    round.size = 1'000'000'000;
    EXPECT_THROW(pool.perform(round), StudyInterrupted);
}

}  // namespace
}  // namespace simrun::analysis
