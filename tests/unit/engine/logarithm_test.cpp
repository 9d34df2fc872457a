// Against the C library's logarithm in long double, which has at least 11 more bits on the systems that run the tests.
#include "engine/kernel/logarithm.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>
#include <random>

namespace simrun::engine {
namespace {

double error_in_last_bits(double x) {
    const long double exact = std::log(static_cast<long double>(x));
    return static_cast<double>(std::abs(logarithm(x) - exact) / std::ldexp(1.0L, std::ilogb(exact) - 52));
}

TEST(Logarithm, IsRoundedAlmostPerfectly) {
    if (std::numeric_limits<long double>::digits < 64) {
        GTEST_SKIP() << "long double has too few digits";
    }
    std::mt19937_64 random(1);
    std::uniform_real_distribution<double> near_one(0.69, 1.42);
    double worst = 0;
    for (int millionths = 1; millionths < 1'000'000; ++millionths) {
        const auto any_size = std::bit_cast<double>(0x0010'0000'0000'0000 + random() % 0x7FE0'0000'0000'0000);
        worst = std::max({worst, error_in_last_bits(millionths / 1e6), error_in_last_bits(near_one(random)),
                          error_in_last_bits(any_size)});
    }
    EXPECT_LT(worst, 0.51);
    EXPECT_LT(error_in_last_bits(std::nextafter(1.0, 0.0)), 0.51);
    EXPECT_LT(error_in_last_bits(std::nextafter(1.0, 2.0)), 0.51);
}

TEST(Logarithm, IsRightAtTheEdges) {
    using Limits = std::numeric_limits<double>;
    EXPECT_EQ(logarithm(1), 0);
    EXPECT_FALSE(std::signbit(logarithm(1)));
    EXPECT_EQ(logarithm(2), std::numbers::ln2);
    EXPECT_EQ(logarithm(0), -Limits::infinity());
    EXPECT_EQ(logarithm(Limits::infinity()), Limits::infinity());
    EXPECT_TRUE(std::isnan(logarithm(-1)));
    EXPECT_DOUBLE_EQ(logarithm(Limits::denorm_min()), -1074 * std::numbers::ln2);
    EXPECT_DOUBLE_EQ(logarithm(Limits::max()), 1024 * std::numbers::ln2);
}

}  // namespace
}  // namespace simrun::engine
