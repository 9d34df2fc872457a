// Tells what kind of line lies ahead. GPSS reserves no words and no columns, so this takes a look at the first few.
// `line` and `text` may run on to the end of the file.
#pragma once

#include <optional>
#include <string_view>

#include "parser/reading.hpp"

namespace simrun::parser::syntax {

// Where a line's content starts: after its blanks and its line number.
std::string_view after_line_number(std::string_view line);

// What follows the /* */ comment that starts `text`, or nothing if it is never closed.
std::optional<std::string_view> after_block_comment(std::string_view text);

// What follows the blanks, line ends and comments between two PLUS tokens. Stops at a /* that is never closed.
std::string_view after_plus_gap(std::string_view text);

// These take a line's content.
bool is_empty_or_comment(std::string_view content);
bool starts_with_label(const Reading& reading, std::string_view content);
bool starts_procedure(const Reading& reading, std::string_view content);
bool holds_points(const Reading& reading, std::string_view content);

// Whether `text`, which follows a verb of this shape, starts with its operator word.
bool starts_with_operator_word(const VerbShape& shape, std::string_view text);

}  // namespace simrun::parser::syntax
