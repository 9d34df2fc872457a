// A line of a data file acts as the number that it starts with, which is not always the number that it shows.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace simrun {

// A warning about the first line that is one number in a spreadsheet's or a word processor's spelling, such as 2,5.
std::optional<std::string> find_misread_number(std::string_view text, std::string_view file_name);

inline constexpr const char* misread_number_help =
    "write numbers with a point and a plain -, and with no blanks or quotes, as in -1234.5";

}  // namespace simrun
