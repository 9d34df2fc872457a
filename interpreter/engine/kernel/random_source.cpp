#include "engine/kernel/random_source.hpp"

#include <algorithm>
#include <cmath>

namespace simrun::engine {

std::uint64_t scramble(std::uint64_t value) {
    value += 0x9E3779B97F4A7C15;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
}

std::uint64_t Xoshiro::next() {
    auto& [a, b, c, d] = state_;
    const std::uint64_t result = std::rotl(a + d, 23) + a;
    const std::uint64_t shifted = b << 17;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = std::rotl(d, 45);
    return result;
}

double RandomSource::fine_uniform() {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): its callers have checked
    return (static_cast<double>(modern_->next() >> 12) + 0.5) * 0x1p-52;
}

double RandomSource::further_digits() const {
    const std::uint64_t place =
        modern_ ? Xoshiro(*modern_).next() : scramble(fresh_steps_) ^ (std::uint64_t{state_} << 8 | waiting_count_);
    return (static_cast<double>(scramble(place) >> 32) + 0.5) * 0x1p-32;
}

std::uint64_t RandomSource::beyond_period(const WorldFaults& faults, std::uint32_t state, Count step) {
    faults.meet(WorldFaults::Cause::period, []() -> WorldFault {
        return {"GPSS World repeats a random stream's numbers after 2 billion draws", "simrun goes on with new ones"};
    });
    return faults.are_kept() ? state : scramble(scramble(step) + state);
}

void RandomSource::fill_with_exponentials(std::span<double> values) {
    if (modern_) {
        std::ranges::generate(values, [this] { return -std::log(fine_uniform()); });
        return;
    }
    // A rejected value is overwritten, not branched on: the processor could never predict it.
    RandomSource source = *this;
    for (auto next = values.begin(); next != values.end();) {
        const std::uint32_t value = source.next_twenty_bits();
        *next = value / 1e6;
        next += static_cast<int>(value - 1 < 999999);
    }
    *this = source;
    // In a loop of their own the logarithms wait for nothing, so the processor overlaps them.
    std::ranges::transform(values, values.begin(), [](double uniform) { return -std::log(uniform); });
}

}  // namespace simrun::engine
