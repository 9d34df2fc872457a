// Uniform random numbers: GPSS World's, to reproduce its reports, or those of a long-period generator, for studies.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

namespace simrun {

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

    // The seed is from 1 to modulus - 1.
    explicit RandomSource(std::uint32_t seed) : state_(seed) {}
    explicit RandomSource(const Xoshiro& generator) : modern_(generator) {}

    [[nodiscard]] bool is_modern() const { return modern_.has_value(); }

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
    double uniform() {
        if (modern_) [[unlikely]] {
            return fine_uniform();
        }
        return millionths() / 1e6;
    }

    // The same, but never 0, for logarithms.
    double positive_uniform() {
        if (modern_) [[unlikely]] {
            return fine_uniform();
        }
        return positive_millionths() / 1e6;
    }

    // Each is -log(positive_uniform()).
    void fill_with_exponentials(std::span<double> values);

private:
    // One of 2^52 values, and neither 0 nor 1.
    double fine_uniform();

    std::uint64_t next_three_bytes() {
        const std::uint64_t product = std::uint64_t{state_} * 397204094;
        // The modulus is 2^31 - 1, so the remainder is the sum of the two halves, less the modulus at most once.
        // The next step need not wait for that subtraction: with a multiplier below 2^29, the bound still holds.
        state_ = static_cast<std::uint32_t>((product & modulus) + (product >> 31));
        return std::min(state_, state_ - modulus) & 0xFFFFFF;
    }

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

    // below(1000000).
    std::uint32_t millionths() {
        std::uint32_t value = 0;
        do {
            value = next_twenty_bits();
        } while (value >= 1000000);
        return value;
    }

    std::uint32_t positive_millionths() {
        std::uint32_t value = 0;
        do {
            value = millionths();
        } while (value == 0);
        return value;
    }

    std::uint32_t state_ = 0;
    unsigned waiting_count_ = 0;  // in bits
    std::uint64_t waiting_ = 0;
    std::optional<Xoshiro> modern_;  // if there is one, all draws are from it
};

}  // namespace simrun
