// GPSS World's random numbers. A stream is a stream of bytes: each step of a Lehmer generator yields its low three,
// and a draw takes as many as it needs. So one missing or extra draw changes all that follow.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>

#include "kernel/number_map.hpp"
#include "kernel/types.hpp"

namespace simrun {

class RandomStream {
public:
    static constexpr std::uint32_t modulus = 2147483647;

    // The seed is from 1 to modulus - 1.
    explicit RandomStream(std::uint32_t seed) : state_(seed) {}

    // Uniform on 0..n-1, by rejection from the fewest bits that can hold n-1.
    std::uint32_t below(std::uint32_t n) {
        const auto bits = static_cast<unsigned>(std::bit_width(n - 1));
        const std::uint64_t mask = (std::uint64_t{1} << bits) - 1;
        std::uint64_t value = 0;
        do {
            value = take_bits((bits + 7) & ~7U) & mask;
        } while (value >= n);
        return static_cast<std::uint32_t>(value);
    }

    // One of a million values in [0, 1).
    double uniform() { return millionths() / 1e6; }

    // The same, but never 0, for logarithms.
    double positive_uniform() {
        std::uint32_t value = 0;
        do {
            value = millionths();
        } while (value == 0);
        return value / 1e6;
    }

private:
    std::uint64_t next_three_bytes() {
        const std::uint64_t product = std::uint64_t{state_} * 397204094;
        // The modulus is 2^31 - 1, so the remainder is the sum of the two halves, less the modulus at most once.
        const auto sum = static_cast<std::uint32_t>((product & modulus) + (product >> 31));
        state_ = sum >= modulus ? sum - modulus : sum;
        return state_ & 0xFFFFFF;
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

    // below(1000000). Fewer than three bytes ever wait, so each try is exactly one step.
    std::uint32_t millionths() {
        std::uint32_t value = 0;
        do {
            const std::uint64_t bits = waiting_ | next_three_bytes() << waiting_count_;
            waiting_ = bits >> 24;
            value = bits & 0xFFFFF;
        } while (value >= 1000000);
        return value;
    }

    std::uint32_t state_;
    unsigned waiting_count_ = 0;  // in bits
    std::uint64_t waiting_ = 0;
};

// Which random numbers a run gets.
struct RandomChoice {};

// All the streams of a run. Stream k starts from the seed k.
class RandomStreams {
public:
    explicit RandomStreams(const RandomChoice& /*choice*/ = {}) {}

    RandomStream& operator[](EntityNumber number) {
        RandomStream* stream = streams_.find(number);
        return stream != nullptr && !frozen ? *stream : open(number);
    }

    void reseed(EntityNumber number, EntityNumber seed);

    // NORMAL makes its values in pairs. GPSS World keeps one spare for the whole run, not one per stream.
    std::optional<double> spare_normal;
    // While true, asking for a stream is a stop.
    bool frozen = false;

private:
    RandomStream& open(EntityNumber number);

    NumberMap<RandomStream> streams_;
};

}  // namespace simrun
