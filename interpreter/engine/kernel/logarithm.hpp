// The natural logarithm, which turns uniform draws into times. Systems' own differ in the last bit, and MinGW's takes
// 16 times as long as Linux's. This one only adds and multiplies, so it gives the same bits everywhere.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "namespaces.hpp"

namespace simrun::engine {

// Arithmetic on these is done on both at once.
using TwoReals [[gnu::vector_size(16)]] = double;

namespace logarithms {

using TwoWords [[gnu::vector_size(16)]] = std::uint64_t;

// A number with more digits than a double has. `head` is a multiple of 2^-42, so sums of heads are exact.
struct Split {
    double head;
    double tail;
};

// For whole p and q. The logarithm of p/q is 2 (s + s^3/3 + s^5/5 ...), where s is (p-q)/(p+q).
constexpr Split of_ratio(double p, double q) {
    const auto head_of = [](double x) { return (x + 0x1.8p10) - 0x1.8p10; };
    const double above = p - q;
    const double below = p + q;
    const double first = head_of(2 * above / below);
    const double second = 2 * above * above * above / (3 * below * below * below);
    const double s = above / below;
    double rest = 0;
    for (int power = 41; power > 3; power -= 2) {
        rest = (rest + 2.0 / power) * s * s;
    }
    rest *= s * s * s;
    const double head = head_of(second + rest);
    return {first + head, (2 * above - first * below) / below + ((second - head) + rest)};
}

// The numbers from about 0.7 to twice that are cut into 128 slices by their leading bits, with 1 in the middle of one.
inline constexpr std::uint64_t first_slice = std::bit_cast<std::uint64_t>(0.705078125);
inline constexpr unsigned bits_below_slice = 45;

struct Slice {
    double inverse;  // of its middle, to 8 bits
    Split log;       // of 1/inverse
};

inline constexpr std::array<Slice, 128> slices = [] {
    std::array<Slice, 128> all{};
    for (std::uint64_t index = 0; index < all.size(); ++index) {
        const auto middle = std::bit_cast<double>(first_slice + ((2 * index + 1) << (bits_below_slice - 1)));
        const double whole = middle < 1 ? 128 : 256;
        const double part = (whole / middle + 0x1.8p52) - 0x1.8p52;  // rounded
        all.at(index) = {part / whole, of_ratio(whole, part)};
    }
    return all;
}();

inline constexpr Split of_two{0x1.62e42fefa38p-1, 0x1.ef35793c7673p-45};

// The top twelve bits, as a whole number with a sign.
inline double exponent_in(std::uint64_t bits) {
    return static_cast<double>(static_cast<std::int64_t>(bits) >> 52);
}
// Put into the last bits of 2^52, a small whole number becomes a real.
inline TwoReals exponent_in(TwoWords bits) {
    const TwoWords raised = (bits + (std::uint64_t{1024} << 52)) >> 52;
    return std::bit_cast<TwoReals>(raised | std::bit_cast<std::uint64_t>(0x1p52)) - (0x1p52 + 1024);
}

inline double slice_part(std::uint64_t index, double (*part)(const Slice&)) {
    return part(slices[index]);
}
inline TwoReals slice_part(TwoWords index, double (*part)(const Slice&)) {
    return TwoReals{part(slices[index[0]]), part(slices[index[1]])};
}

// The logarithm is head + tail + log(1 + r). Real is a double, or two.
template <class Real>
struct Reduced {
    Real r;
    Real head;
    Real tail;
};

// Bits is as many words as Real has numbers.
template <class Bits, class Real>
[[gnu::always_inline]] inline Reduced<Real> reduce(Real x) {
    // x is 2^exponent times z, where z lies in one of the slices.
    const Bits offset = std::bit_cast<Bits>(x) - first_slice;
    const Real twos = exponent_in(offset);
    const Bits z_bits = std::bit_cast<Bits>(x) - (offset >> 52 << 52);
    const Bits slice = offset >> bits_below_slice & (slices.size() - 1);

    // z times the inverse is 1 + r, with a small r. In two parts, the product is exact.
    const Real inverse = slice_part(slice, [](const Slice& each) { return each.inverse; });
    const auto z_head = std::bit_cast<Real>(z_bits & ~std::uint64_t{0x3FF});
    return {(z_head * inverse - 1) + (std::bit_cast<Real>(z_bits) - z_head) * inverse,
            twos * of_two.head + slice_part(slice, [](const Slice& each) { return each.log.head; }),
            twos * of_two.tail + slice_part(slice, [](const Slice& each) { return each.log.tail; })};
}

template <class Real>
[[gnu::always_inline]] inline Real add_up(const Reduced<Real>& reduced) {
    const auto [r, head, tail] = reduced;
    // log(1 + r) is r - r^2/2 + r^3/3 ... The large terms are added last, with what their sum has rounded off.
    const Real r2 = r * r;
    const Real series =
        r2 * ((r * (1.0 / 3) - 0.5) + r2 * ((r * 0.2 - 0.25) + r2 * ((r * (1.0 / 7) - 1.0 / 6) - r2 * 0.125)));
    const Real sum = head + r;
    return sum + (((head - sum) + r) + tail + series);
}

}  // namespace logarithms

// For a normal number above 0. It is wrong by less than 0.51 of its last bit.
inline double log_of_normal(double x) {
    return logarithms::add_up(logarithms::reduce<std::uint64_t>(x));
}

// The same bits, for pairs of numbers: 35 instructions for each, and not 55. In two short loops the processor overlaps
// more of them than in one, which spares a further fifth of the time.
template <std::size_t pairs, class Get, class Put>
[[gnu::always_inline]] inline void logs_of_normals(Get get, Put put) {
    std::array<logarithms::Reduced<TwoReals>, pairs> reduced;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        reduced[pair] = logarithms::reduce<logarithms::TwoWords>(get(pair));
    }
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        put(pair, logarithms::add_up(reduced[pair]));
    }
}

inline double logarithm(double x) {
    using Limits = std::numeric_limits<double>;
    return x >= Limits::min() && x <= Limits::max() ? log_of_normal(x) : std::log(x);
}

}  // namespace simrun::engine
