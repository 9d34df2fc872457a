#include "kernel/random_source.hpp"

namespace simrun {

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

}  // namespace simrun
