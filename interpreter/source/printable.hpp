// Showing a model's text on a terminal, at once or from a file. A control character in it must not command the
// terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::source {

enum class Escapes {
    none,
    text,  // <U+001B>
    json,  // \u001b, which reads back as it was
};

// `text` with an escape for each control character but the tab and the line feed. All else stays, byte for byte.
std::string with_escapes(std::string_view text, Escapes escapes);

// `text` on one line, with <U+001B> for a control character, a space for a tab and U+FFFD for a stray byte.
std::string printable(std::string_view text);

// `text` with no space at either end, and never two in a row.
std::string with_single_spaces(std::string text);

// A table as lines of text. The first `left_columns` are aligned left, and the others right. There must be a row.
std::string aligned_columns(const std::vector<std::vector<std::string>>& rows, std::size_t left_columns);

// A longer line is cut, so that one of a megabyte does not bury the message.
inline constexpr std::size_t max_excerpt_characters = 160;

struct Excerpt {
    std::string line;
    std::string underline;
};

// A printable `line`, and ^~~~ to go under `size` bytes from `offset`, or under as many as the line has.
Excerpt make_excerpt(std::string_view line, std::size_t offset, std::size_t size);

}  // namespace simrun::source
