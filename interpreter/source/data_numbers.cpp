#include "source/data_numbers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "source/utf8.hpp"

namespace simrun {
namespace {

// The 500 of 1 500.
bool starts_with_three_digits(std::string_view text) {
    return std::min(text.find_first_not_of("0123456789"), text.size()) == 3;
}

// Two commas make a list, and plain blanks separate words unless they group thousands.
bool is_misread_number(std::string_view line) {
    constexpr std::u32string_view plain_signs = U"+-.);Ee";
    constexpr std::u32string_view foreign_signs = U",(\"\u2212\u2013\u00A0\u202F\u2009\u200B\u200E\uFEFF\u0415\u0435";
    constexpr std::size_t longest = 40;
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    if (line.size() > longest || std::count(line.begin(), line.end(), ',') > 1) {
        return false;
    }
    bool after_foreign_sign = false;
    bool is_misread = line.size() > 1 && line.front() != '-' && line.back() == '-';
    while (!line.empty()) {
        const char32_t code = take_character(line).code;
        if (code >= '0' && code <= '9') {
            is_misread = is_misread || after_foreign_sign;
        } else if (code >= U'０' && code <= U'９') {
            is_misread = true;
        } else if (foreign_signs.find(code) != std::u32string_view::npos ||
                   (code == ' ' && starts_with_three_digits(line))) {
            after_foreign_sign = true;
        } else if (plain_signs.find(code) == std::u32string_view::npos) {
            return false;
        }
    }
    return is_misread;
}

}  // namespace

std::optional<std::string> find_misread_number(std::string_view text, std::string_view file_name) {
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        if (is_misread_number(line)) {
            return fmt::format("line {} of {} is `{}`; used as a number, only its plain start counts", number,
                               file_name, line);
        }
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    return std::nullopt;
}

}  // namespace simrun
