#include "source/number.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <cassert>
#include <cmath>
#include <cstdint>
#include <optional>
#include <utility>

namespace simrun::source {
namespace {

// GPSS World writes a real with this many significant digits, and then rounds that text.
constexpr int significant_digits = 17;

void add_one(std::string& digits) {
    auto digit = digits.rbegin();
    for (; digit != digits.rend() && *digit == '9'; ++digit) {
        *digit = '0';
    }
    if (digit == digits.rend()) {
        digits.insert(0, 1, '1');
    } else {
        ++*digit;
    }
}

// This and the next give the digits of `magnitude` in units of the last decimal: 4063 for 40.625 with 2 decimals.
std::string round_as_text(double magnitude, int decimals) {
    const std::string scientific = fmt::format("{:.{}e}", magnitude, significant_digits - 1);
    const std::size_t exponent_mark = scientific.find('e');
    const int kept = std::stoi(scientific.substr(exponent_mark + 1)) + 1 + decimals;
    if (kept < 0) {
        return "0";
    }
    std::string digits = scientific.substr(0, exponent_mark).erase(1, 1);
    digits.resize(kept + 1, '0');
    const bool rounds_up = digits.back() >= '5';
    digits.pop_back();
    if (rounds_up) {
        add_one(digits);
    }
    return digits;
}

// Away from a half, neither the error of scaling nor that of keeping 17 digits can change the outcome.
// A chain of a million transactions takes 0.05 s this way, and 0.27 s as text.
std::optional<std::string> round_as_number(double magnitude, int decimals) {
    constexpr double relative_error = 1e-15;
    const double scaled = magnitude * std::pow(10.0, decimals);
    const double whole = std::floor(scaled);
    const double past_half = scaled - whole - 0.5;
    if (std::abs(past_half) > scaled * relative_error) {
        return fmt::format_int(static_cast<std::uint64_t>(whole) + (past_half > 0 ? 1 : 0)).str();
    }
    return std::nullopt;
}

}  // namespace

std::string fixed(double value, int decimals) {
    assert(decimals >= 0);
    if (!std::isfinite(value)) {
        return std::isnan(value) ? "nan" : fmt::to_string(value);
    }
    std::optional<std::string> quick = round_as_number(std::abs(value), decimals);
    std::string text = quick ? std::move(*quick) : round_as_text(std::abs(value), decimals);

    const bool negative = value < 0 && text.find_first_not_of('0') != std::string::npos;
    const auto places = static_cast<std::size_t>(decimals);
    if (text.size() <= places) {
        text.insert(0, places + 1 - text.size(), '0');
    }
    if (places > 0) {
        text.insert(text.size() - places, 1, '.');
    }
    return negative ? '-' + text : text;
}

std::from_chars_result read_double(const char* first, const char* last, double& value) {
    double number = 0;
    const auto [end, error] = fast_float::from_chars(first, last, number);
    if (error != std::errc()) {
        return {end, error};
    }
    // Before version 3.10, fast_float gives infinity or 0 for such a number, and no error.
    const std::string_view text(first, end - first);
    const bool is_too_small = number == 0 && text.find_first_of("123456789") < text.find_first_of("eE");
    if (is_too_small || !std::isfinite(number)) {
        return {end, std::errc::result_out_of_range};
    }
    value = number;
    return {end, std::errc()};
}

std::optional<double> as_finite_number(std::string_view text) {
    const char* const begin = text.data();
    const char* const end = begin + text.size();
    double number = 0;
    const auto [stop, error] = read_double(begin, end, number);
    return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

}  // namespace simrun::source
