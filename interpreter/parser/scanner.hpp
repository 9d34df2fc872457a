// Small functions that cut a model's text into characters, spaces, names and lines, and tell what kind of line is next.
// Each looks at the start of `text`, which may run on to the end of the file, and returns a view into it.
#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "parser/parse_state.hpp"
#include "source/text.hpp"

namespace simrun::parser::syntax {

// The characters that start an operator, apart from the quote of 'AND'.
inline constexpr std::string_view operator_signs = "+-#*/\\@^<>=!&|";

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

constexpr bool starts_with_operator(std::string_view text) {
    return starts_with_any(text, operator_signs) || text.starts_with('\'');
}

// A tab, and each of Unicode's spaces, counts as a space.
bool starts_with_space(std::string_view text);
std::string_view after_spaces(std::string_view text);
std::string_view without_trailing_spaces(std::string_view text);

// Each is empty if the text starts with something else. A field runs to the next space, comment or line end.
std::string_view leading_name(std::string_view text);
std::string_view leading_digits(std::string_view text);
std::string_view leading_field(std::string_view text);

// [K-1] or [1..9]. Empty if it is not closed on its line, or has a comma, as the indices of a matrix do.
std::string_view leading_subscript(std::string_view text);
// A name with its subscripts, such as Part[K-1].Heat.
std::string_view leading_reference(std::string_view text);
// Whether the subscript has a range. `text` starts inside it.
bool has_range(std::string_view text);

// What follows the name that starts `text`, and the spaces after that name.
std::string_view after_name(std::string_view text);

// A string with its quotes, or the rest of the line if it is not closed. `text` starts with a quote.
std::string_view leading_string(std::string_view text);

// The text up to the first place outside parentheses and strings at which `stops` holds, or to the statement's end.
std::string_view before_outer(std::string_view text, bool (*stops)(std::string_view rest));

// Both ignore the case of `text`; `spelling` and `keyword` are in upper case. A keyword must be a whole name.
bool starts_with_spelling(std::string_view text, std::string_view spelling);
bool starts_with_keyword(std::string_view text, std::string_view keyword);
bool starts_with_one_of(std::string_view text, std::initializer_list<std::string_view> keywords);

std::string_view first_line(std::string_view text);
std::string_view after_line(std::string_view text);
bool at_line_end(std::string_view text);

// At a line end or at the ; that starts a comment.
bool at_statement_end(std::string_view text);

// ---- Kinds of line. GPSS has no reserved words and no fixed columns, so the first few words must decide.

// Where a line's content starts: after its spaces and its line number.
std::string_view after_line_number(std::string_view line);

// What follows the /* */ comment that starts `text`, or nothing if it is never closed.
std::optional<std::string_view> after_block_comment(std::string_view text);

// What follows the spaces, line ends and comments between two PLUS tokens. Stops at a /* that is never closed.
std::string_view after_plus_spaces(std::string_view text);

// These take a line's content.
bool is_empty_or_comment(std::string_view content);
bool starts_with_label(const ParseState& state, std::string_view content);
bool starts_procedure(const ParseState& state, std::string_view content);
bool holds_points(const ParseState& state, std::string_view content);

// Whether `text`, which follows a verb of this shape, starts with its operator word.
bool starts_with_operator_word(const VerbShape& shape, std::string_view text);

}  // namespace simrun::parser::syntax
