// Reading numbers, and printing them as GPSS World does.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

// Works as std::from_chars, which some standard libraries lack for a double. Infinity and NaN are out of range.
std::from_chars_result read_double(const char* first, const char* last, double& value);

// The whole text must be the number, with no spaces.
std::optional<double> as_finite_number(std::string_view text);

// `value` with that many decimals. An exact half rounds away from zero, where printf would round it to even.
std::string fixed(double value, int decimals);

}  // namespace simrun::source
