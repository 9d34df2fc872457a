#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "engine/kernel/event_chains.hpp"
#include "engine/kernel/logarithm.hpp"
#include "engine/kernel/random.hpp"
#include "engine/kernel/run_error.hpp"

namespace simrun::engine {
namespace {

using Draws = std::vector<std::uint32_t>;

// The generator as it is defined, a byte at a time.
class PlainStream {
public:
    explicit PlainStream(std::uint64_t seed) : state_(seed) {}

    std::uint32_t below(std::uint32_t n) {
        const auto bits = static_cast<unsigned>(std::bit_width(n - 1));
        while (true) {
            std::uint64_t value = 0;
            for (unsigned shift = 0; shift < bits; shift += 8) {
                value |= next_byte() << shift;
            }
            value %= std::uint64_t{1} << bits;
            if (value < n) {
                return value;
            }
        }
    }

private:
    std::uint64_t next_byte() {
        if (bytes_read_ % 3 == 0) {
            state_ = state_ * 397204094 % 2147483647;
        }
        return state_ >> 8 * (bytes_read_++ % 3) & 0xFF;
    }

    std::uint64_t state_;
    std::uint64_t bytes_read_ = 0;
};

class Streams : public testing::Test {
protected:
    RandomStream seeded(std::uint32_t seed) { return RandomStream({seed, mended_}); }
    RandomStreams all_streams(const WorldFaults& faults) {
        return {
            {}, faults, [this](const std::string& message, const std::string& /*help*/) { told_.push_back(message); }};
    }

    void expect_first_draws(std::uint32_t n, const Draws& expected) {
        RandomStream stream = seeded(1);
        for (const std::uint32_t value : expected) {
            EXPECT_EQ(stream.below(n), value) << "below " << n;
        }
    }

    std::vector<std::string> told_;
    WorldFaults mended_{false, [this](const WorldFault& fault) { told_.push_back(fault.in_world); }};
    WorldFaults kept_{true, [this](const WorldFault& fault) { told_.push_back(fault.in_world); }};
};

void expect_uniforms(RandomStream& stream, const std::vector<double>& expected) {
    for (const double value : expected) {
        EXPECT_EQ(stream.uniform(), value);
    }
}

TEST_F(Streams, GivesGpssWorldsWholeNumbers) {
    expect_first_draws(256, {0x7E, 0xDA, 0xAC, 0xF5, 0xDD, 0x2B, 0x5F, 0x71, 0x2D, 0x8D, 0xF9, 0x33});
    expect_first_draws(1000, {638, 428, 989, 351, 301, 705, 759, 327, 879, 128});
    expect_first_draws(3, {2, 2, 0, 1, 1, 1, 1, 1, 1, 1});
    expect_first_draws(24, {12, 21, 11, 17, 13, 13, 19, 1, 18, 23});
}

TEST_F(Streams, KindsOfDrawShareTheWaitingBytes) {
    RandomStream stream = seeded(1);
    EXPECT_EQ(stream.below(1000), 638);
    EXPECT_EQ(stream.below(1), 0) << "which reads nothing";
    EXPECT_EQ(stream.uniform(), 0.914860);
    EXPECT_EQ(stream.below(3), 1);
    EXPECT_EQ(stream.uniform(), 0.625965);
}

TEST_F(Streams, StaysInStepOverALongRun) {
    RandomStream stream = seeded(1);
    std::uint64_t sum = 0;
    std::uint32_t last = 0;
    for (int draw = 0; draw < 100'000; ++draw) {
        sum += last = stream.below(1'000'000);
    }
    EXPECT_EQ(last, 212021);
    EXPECT_EQ(sum, 49857404319);
}

TEST_F(Streams, AgreesWithTheDefinitionOnAnyMixOfDraws) {
    std::mt19937 choose(1);
    for (const std::uint32_t seed : {1U, 10000U, RandomStream::modulus - 1}) {
        RandomStream stream = seeded(seed);
        PlainStream plain(seed);
        for (int draw = 0; draw < 50'000; ++draw) {
            const auto bits = static_cast<std::uint32_t>(choose());
            const std::uint32_t n = std::max(bits >> choose() % 32, 1U);
            ASSERT_EQ(stream.below(n), plain.below(n)) << "below " << n;
            ASSERT_EQ(stream.uniform(), plain.below(1'000'000) / 1e6);
        }
    }
}

TEST_F(Streams, PositiveUniformDrawsAgainAfterZero) {
    RandomStream ahead = seeded(1);
    RandomStream stream = seeded(1);
    while (ahead.uniform() != 0) {
        stream.uniform();
    }
    EXPECT_EQ(stream.positive_uniform(), ahead.uniform());
}

TEST_F(Streams, InGpssWorldEachStartsFromItsNumber) {
    RandomStreams streams = all_streams(kept_);
    expect_uniforms(streams[7], {0.653683, 0.201145, 0.924059, 0.774876, 0.099149, 0.587292});
    expect_uniforms(streams[1], {0.842366, 0.777717, 0.880991});
    expect_uniforms(streams[2], {0.636156, 0.506859, 0.713406, 0.520986, 0.927107, 0.167797});
    expect_uniforms(streams[1], {0.260493, 0.463553, 0.083898});
    EXPECT_EQ(streams[2147483646].below(1000), PlainStream(2147483646).below(1000));
}

TEST_F(Streams, ReseedingDropsTheWaitingBytes) {
    RandomStreams streams = all_streams(kept_);
    RandomStream& held = streams[1];
    held.below(3);
    streams.reseed(1, 2);
    EXPECT_EQ(held.uniform(), 0.636156);
}

TEST_F(Streams, RefuseSeedsThatWouldGiveOnlyZeros) {
    RandomStreams streams = all_streams(kept_);
    for (const EntityNumber bad : {-1, 0, 2147483647}) {
        EXPECT_THROW(streams[bad], RunError);
        EXPECT_THROW(streams.reseed(1, bad), RunError);
    }
}

bool starts_as_in_gpss_world(RandomStream& stream, std::uint32_t seed) {
    PlainStream plain(seed);
    return stream.below(1'000'000) == plain.below(1'000'000) && stream.below(1'000'000) == plain.below(1'000'000);
}

TEST_F(Streams, OnlyASeedInASmallRatioToOneInUseIsReplaced) {
    for (std::uint32_t first = 1; first <= 60; ++first) {
        for (std::uint32_t second = 1; second <= 60; ++second) {
            RandomStreams streams = all_streams(mended_);
            const std::uint32_t common = std::gcd(first, second);
            const bool are_related = first / common * (second / common) <= 50;
            ASSERT_TRUE(starts_as_in_gpss_world(streams[first], first));
            ASSERT_TRUE(first == second || starts_as_in_gpss_world(streams[second], second) != are_related)
                << first << " and " << second;
        }
    }
    EXPECT_EQ(told_.size(), 1);
}

TEST_F(Streams, ChoicesAndReseededStreamsAreNoRelatives) {
    RandomStreams streams = all_streams(mended_);
    streams.for_choices(1).below(1000);
    EXPECT_TRUE(starts_as_in_gpss_world(streams[2], 2));
    streams.reseed(2, 1001);
    EXPECT_TRUE(starts_as_in_gpss_world(streams[4], 4));
    EXPECT_TRUE(told_.empty());
}

TEST_F(Streams, EqualSeedsThatTheModelGaveStayEqualEvenIfBothAreReplaced) {
    RandomStreams streams = all_streams(mended_);
    streams.reseed(2, 3);
    streams.reseed(3, 3);
    streams[1].uniform();
    const double drawn = streams[2].uniform();
    EXPECT_NE(drawn, PlainStream(3).below(1'000'000) / 1e6);
    EXPECT_EQ(streams[3].uniform(), drawn);
    EXPECT_EQ(told_.back(), "streams 2 and 3 have the same seed, so they give the same numbers");
}

TEST_F(Streams, AnEqualSeedThatTheModelDidNotGiveIsReplaced) {
    RandomStreams streams = all_streams(mended_);
    streams.reseed(1, 101);
    EXPECT_TRUE(starts_as_in_gpss_world(streams[1], 101));
    EXPECT_FALSE(starts_as_in_gpss_world(streams[101], 101));
}

// A draw of 24 bits is one step.
TEST_F(Streams, BeyondThePeriodTheNumbersAreNewUnlessTheFaultIsKept) {
    constexpr std::uint32_t all_bits = 1 << 24;
    constexpr int period = 100;
    constexpr int further = 10'000;
    RandomSource mended(1, mended_, period);
    RandomSource kept(1, kept_, period);
    PlainStream plain(1);
    double sum = 0;
    for (int step = 0; step < period + further; ++step) {
        const std::uint32_t in_world = plain.below(all_bits);
        const std::uint32_t drawn = mended.below(all_bits);
        ASSERT_EQ(kept.below(all_bits), in_world);
        ASSERT_EQ(drawn == in_world, step < period);
        ASSERT_EQ(told_.size(), step < period ? 0 : 2);
        sum += drawn;
    }
    EXPECT_NEAR(sum / (period + further) / all_bits, 0.5, 5 / std::sqrt(12.0 * further));
}

std::vector<Transaction*> shuffled_by_the_rule(std::vector<Transaction*> left, PlainStream& stream) {
    std::vector<Transaction*> order;
    while (!left.empty()) {
        const auto picked = left.begin() + stream.below(left.size());
        order.push_back(*picked);
        left.erase(picked);
    }
    return order;
}

// The method changes above 512.
TEST_F(Streams, BothWaysOfBreakingTiesFollowTheRule) {
    std::vector<Transaction> transactions(5000);
    TieBreaker breaker;
    RandomStream stream = seeded(1);
    PlainStream plain(1);
    for (const int count : {0, 1, 2, 3, 17, 256, 257, 512, 513, 5000, 1023, 1024, 1025, 600, 2}) {
        std::vector<Transaction*> tied(count);
        for (int i = 0; i < count; ++i) {
            tied[i] = &transactions[i];
        }
        const std::vector<Transaction*> expected = shuffled_by_the_rule(tied, plain);
        breaker.shuffle(tied, stream);
        ASSERT_EQ(tied, expected) << count;
        ASSERT_EQ(stream.below(1000), plain.below(1000)) << count;
    }
}

// Streaks of every length up to several batches, each cut short by a draw that shifts the bytes.
TEST_F(Streams, BatchesOfExponentialsChangeNoDraw) {
    for (const bool modern : {false, true}) {
        const Xoshiro generator({1, 2, 3, 4});
        RandomSource one_by_one = modern ? RandomSource(generator, mended_) : RandomSource(7, mended_);
        RandomStream stream(one_by_one);
        for (int streak = 0; streak < 300; ++streak) {
            for (int draw = 0; draw < streak; ++draw) {
                ASSERT_EQ(stream.exponential(0, 1), -logarithm(one_by_one.positive_uniform())) << streak;
            }
            ASSERT_EQ(stream.below(1000), one_by_one.below(1000)) << streak;
        }
    }
}

}  // namespace
}  // namespace simrun::engine
