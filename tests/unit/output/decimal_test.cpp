#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <string>
#include <tuple>
#include <vector>

#include "source/number.hpp"

namespace simrun::output {
namespace {

TEST(Fixed, RoundsSeventeenDigitsWithAHalfAwayFromZero) {
    const std::vector<std::tuple<double, int, std::string>> cases = {
        {0, 3, "0.000"},
        {40.625, 2, "40.63"},
        {-40.625, 2, "-40.63"},
        {std::nextafter(40.625, 0), 2, "40.62"},
        {1.005, 2, "1.00"},    // 1.0049999999999999
        {0.0055, 3, "0.005"},  // 5.4999999999999997e-3
        {0.0045, 3, "0.004"},  // 4.4999999999999997e-3
        {0.0095, 3, "0.009"},  // 9.4999999999999998e-3
        {0.0155, 3, "0.016"},  // just below the half, but 1.5500000000000000e-2
        {0.0005, 3, "0.001"},
        {99.5, 0, "100"},
        {999.9996, 3, "1000.000"},
        {-0.0004, 3, "0.000"},
        {-0.0, 3, "0.000"},
        {1e-300, 3, "0.000"},
        {1.0 / 3, 6, "0.333333"},
        {0x1p70, 1, "1180591620717411300000.0"},
        {-std::numeric_limits<double>::infinity(), 3, "-inf"},
        {std::numeric_limits<double>::quiet_NaN(), 3, "nan"},
    };
    for (const auto& [value, decimals, expected] : cases) {
        EXPECT_EQ(fixed(value, decimals), expected) << value;
    }
}

}  // namespace
}  // namespace simrun::output
