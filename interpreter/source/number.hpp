// A number that is given outside a model: in an option, at the console or in an operator's line.
#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

// The whole text must be the number, with no blanks.
inline std::optional<double> as_finite_number(std::string_view text) {
    const char* const end = text.data() + text.size();
    double number = 0;
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    return error == std::errc() && stop == end && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace simrun::source
