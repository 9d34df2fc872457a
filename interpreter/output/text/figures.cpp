#include "output/text/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "source/decimal.hpp"

namespace simrun::output {
namespace {

// Below this, zeros are harder to count than an exponent is to read.
constexpr double least_without_exponent = 1e-6;

// The decimals that show so many significant digits of `value`.
int decimals_for(double value, int digits) {
    return value != 0 && std::isfinite(value) ? digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value))))
                                              : 0;
}

std::string with_decimals(double value, int decimals) {
    if (!std::isfinite(value)) {
        return "";
    }
    if (value != 0 && std::abs(value) < least_without_exponent) {
        return fmt::format("{:.{}e}", value, std::max(decimals - decimals_for(value, 1), 2));
    }
    return fixed(value, decimals);
}

}  // namespace

std::string figure(double value, int decimals) {
    return with_decimals(value, std::max(decimals, decimals_for(value, decimals)));
}

std::array<std::string, 4> figures_of(const Estimate& estimate, int decimals) {
    const int shared =
        std::max({decimals, decimals_for(estimate.mean, decimals), decimals_for(estimate.high - estimate.low, 2)});
    const auto end = [&](double value) { return with_decimals(value, std::max(shared, decimals_for(value, 1))); };
    return {with_decimals(estimate.mean, shared), figure(estimate.deviation, decimals), end(estimate.low),
            end(estimate.high)};
}

}  // namespace simrun::output
