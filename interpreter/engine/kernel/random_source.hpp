// Uniform random numbers: GPSS World's, to reproduce its reports, or those of a long-period generator, for studies.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include "engine/kernel/types.hpp"
#include "engine/kernel/world_faults.hpp"

namespace simrun::engine {

// One step of SplitMix64: one to one, and each bit of the result depends on every bit of `value`.
std::uint64_t scramble(std::uint64_t value);

// Blackman and Vigna's xoshiro256++. Its period is 2^256 - 1.
class Xoshiro {
public:
    using State = std::array<std::uint64_t, 4>;

    // The state must not be all zeros.
    explicit Xoshiro(const State& state) : state_(state) {}

    std::uint64_t next();

private:
    State state_;
};

// In GPSS World a stream is a stream of bytes: each step of a Lehmer generator yields its low three, and a draw takes
// as many as it needs. So one missing or extra draw changes all that follow.
class RandomSource {
public:
    static constexpr std::uint32_t modulus = 2147483647;

    // The seed is from 1 to modulus - 1. The generator repeats itself after `period` steps.
    RandomSource(std::uint32_t seed, const WorldFaults& faults, Count period = modulus - 1)
        : state_(seed), fresh_steps_(period), faults_(&faults) {}
    RandomSource(const Xoshiro& generator, const WorldFaults& faults) : faults_(&faults), modern_(generator) {}

    [[nodiscard]] bool is_modern() const { return modern_.has_value(); }
    [[nodiscard]] const WorldFaults& faults() const { return *faults_; }

    // Uniform on 0..n-1, by rejection from the fewest bits that can hold n-1.
    std::uint32_t below(std::uint32_t n) {
        const auto bits = static_cast<unsigned>(std::bit_width(n - 1));
        const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
        std::uint64_t value = 0;
        do {
            value = (modern_ ? modern_->next() : take_bits((bits + 7) & ~7U)) & mask;
        } while (value >= n);
        return static_cast<std::uint32_t>(value);
    }

    // In [0, 1). GPSS World has a million values there.
    double uniform() { return modern_ ? fine_uniform() : up_to(999999) / 1e6; }
    // A million times such a value.
    double millionths() { return modern_ ? fine_uniform() * 1e6 : up_to(999999); }
    // In [0, 1]. Times are spread by this, and its last bit decides which of them tie.
    double closed_uniform() { return modern_ ? fine_uniform() : up_to(1000000) * 1e-6; }

    // In (0, 1), for logarithms.
    double positive_uniform() {
        if (modern_) [[unlikely]] {
            return fine_uniform();
        }
        return positive_millionths() / 1e6;
    }

    // Each is -log(positive_uniform()).
    void fill_with_exponentials(std::span<double> values);

    // In (0, 1): the digits that would follow those of the last draw. It takes nothing from the stream, so a run that
    // needs them stays in step with GPSS World's until they change an outcome.
    [[nodiscard]] double further_digits() const;

private:
    // One of 2^52 values, and neither 0 nor 1.
    double fine_uniform();

    std::uint64_t next_three_bytes() {
        const std::uint64_t product = std::uint64_t{state_} * 397204094;
        // The modulus is 2^31 - 1, so the remainder is the sum of the two halves, less the modulus at most once.
        // The next step need not wait for that subtraction: with a multiplier below 2^29, the bound still holds.
        state_ = static_cast<std::uint32_t>((product & modulus) + (product >> 31));
        const std::uint32_t remainder = std::min(state_, state_ - modulus);
        if (--fresh_steps_ < 0) [[unlikely]] {
            return beyond_period(*faults_, remainder, fresh_steps_) & 0xFFFFFF;
        }
        return remainder & 0xFFFFFF;
    }
    [[gnu::cold]] static std::uint64_t beyond_period(const WorldFaults& faults, std::uint32_t state, Count step);

    // Bits above the `count` asked for are left for the caller to mask.
    std::uint64_t take_bits(unsigned count) {
        while (waiting_count_ < count) {
            waiting_ |= next_three_bytes() << waiting_count_;
            waiting_count_ += 24;
        }
        const std::uint64_t bits = waiting_;
        waiting_ >>= count;
        waiting_count_ -= count;
        return bits;
    }

    // Fewer than three bytes ever wait, so this is exactly one step.
    std::uint32_t next_twenty_bits() {
        const std::uint64_t bits = waiting_ | next_three_bytes() << waiting_count_;
        waiting_ = bits >> 24;
        return bits & 0xFFFFF;
    }

    // below(most + 1), for a `most` of twenty bits.
    std::uint32_t up_to(std::uint32_t most) {
        std::uint32_t value = 0;
        do {
            value = next_twenty_bits();
        } while (value > most);
        return value;
    }

    std::uint32_t positive_millionths() {
        std::uint32_t value = 0;
        do {
            value = up_to(999999);
        } while (value == 0);
        return value;
    }

    std::uint32_t state_ = 0;
    unsigned waiting_count_ = 0;  // in bits
    std::uint64_t waiting_ = 0;
    Count fresh_steps_ = 0;  // left of the period
    const WorldFaults* faults_;
    std::optional<Xoshiro> modern_;  // if there is one, all draws are from it
};

}  // namespace simrun::engine
