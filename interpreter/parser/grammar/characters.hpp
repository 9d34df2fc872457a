// The smallest pieces of a model's text: characters, blanks, names and lines.
// Every function looks at the start of `text`, which may run on to the end of the file, and returns a view into it.
#pragma once

#include <string_view>

#include "source/utf8.hpp"

namespace simrun::parser::syntax {

// At the end of the text it is empty, and not valid.
inline Character first_character(std::string_view text) {
    if (text.empty()) {
        return {.bytes = text};
    }
    const auto lead = static_cast<unsigned char>(text.front());
    return lead < first_beyond_ascii ? Character{text.substr(0, 1), lead, true} : take_character(text);
}

// The first byte anywhere in `text` that is not UTF-8, or an empty view.
std::string_view find_undecodable(std::string_view text);

constexpr bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

constexpr bool starts_with_any(std::string_view text, std::string_view bytes) {
    return !text.empty() && bytes.find(text.front()) != std::string_view::npos;
}

// What follows `part`, a view into `text`.
constexpr std::string_view after(std::string_view part, std::string_view text) {
    return text.substr(part.data() + part.size() - text.data());
}

// What precedes `part`, a view into `text`.
constexpr std::string_view before(std::string_view part, std::string_view text) {
    return text.substr(0, part.data() - text.data());
}

bool starts_with_blank(std::string_view text);
std::string_view after_blanks(std::string_view text);
std::string_view without_trailing_blanks(std::string_view text);

// Each is empty if the text starts with something else. A field runs to the next blank, comment or line end.
std::string_view leading_name(std::string_view text);
std::string_view leading_digits(std::string_view text);
std::string_view leading_field(std::string_view text);

// A string with its quotes, or the rest of the line if it is not closed. `text` starts with a quote.
std::string_view leading_string(std::string_view text);

// The text up to the first place outside brackets and strings at which `stops` holds, or to the statement's end.
std::string_view before_outer(std::string_view text, bool (*stops)(std::string_view rest));

// Both ignore the case of `text`; `spelling` and `keyword` are in upper case. A keyword must be a whole name.
bool starts_with_spelling(std::string_view text, std::string_view spelling);
bool starts_with_keyword(std::string_view text, std::string_view keyword);

std::string_view first_line(std::string_view text);
std::string_view after_line(std::string_view text);
bool at_line_end(std::string_view text);

// At a line end or at the ; that starts a comment.
bool at_statement_end(std::string_view text);

}  // namespace simrun::parser::syntax
