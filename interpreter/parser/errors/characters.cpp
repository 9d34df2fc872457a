// Characters that are wrong wherever they are, and the pieces of wording that all explanations share.
#include <fmt/format.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "parser/errors/errors.hpp"
#include "parser/scanner.hpp"
#include "source/text.hpp"

namespace simrun::parser::syntax {
namespace {

constexpr auto typeset_quotes = std::to_array<Replacement>(
    {{"“", "\""}, {"”", "\""}, {"„", "\""}, {"«", "\""}, {"»", "\""}, {"‘", "'"}, {"’", "'"}});

constexpr auto typeset_operators = std::to_array<Replacement>({{"–", "-"},
                                                               {"—", "-"},
                                                               {"−", "-"},
                                                               {"‐", "-"},
                                                               {"‑", "-"},
                                                               {"×", "#"},
                                                               {"·", "#"},
                                                               {"÷", "/"},
                                                               {"≤", "<="},
                                                               {"≥", ">="},
                                                               {"≠", "!="}});

constexpr std::string_view line_end_help = "delete it, and end the line with the Enter key";

// Word's manual line break, and Unicode's next line, line separator and paragraph separator.
bool is_unusual_line_break(char32_t code) {
    return code == '\v' || code == 0x85 || code == 0x2028 || code == 0x2029;
}

// The soft hyphen, joiners, and marks of writing direction.
bool is_invisible(char32_t code) {
    return code == 0xAD || (code >= 0x200C && code <= 0x200F) || (code >= 0x202A && code <= 0x202E) ||
           (code >= 0x2060 && code <= 0x2069);
}

bool is_zero_width_space(char32_t code) {
    return code == 0x200B || code == 0xFEFF;
}

std::string code_of(const Character& character) {
    return fmt::format("U+{:04X}", static_cast<std::uint32_t>(character.code));
}

Diagnostic explain_invisible(const ParseState& state, const Character& character) {
    return state.fixed(state.error(Code::pasted_character, character.bytes,
                                   fmt::format("there is an invisible character here, {}", code_of(character)),
                                   "delete the word and type it again"),
                       "");
}

// Mends the closing quote too, if it is on the same line.
Fix plain_quotes(const ParseState& state, std::string_view text, std::string_view plain) {
    const std::string_view opening = first_character(text).bytes;
    for (std::string_view rest = after(opening, text); !at_line_end(rest) && !rest.starts_with(plain);) {
        const std::string_view next = first_character(rest).bytes;
        rest = after(next, rest);
        if (replacement_for(next, typeset_quotes) == plain) {
            return {state.span(before(rest, text)),
                    fmt::format("{0}{1}{0}", plain, before(next, after(opening, text)))};
        }
    }
    return {state.span(opening), std::string(plain)};
}

std::optional<Diagnostic> explain_pasted_character(const ParseState& state, std::string_view text) {
    constexpr char32_t full_width_offset = U'！' - U'!';
    const Character first = first_character(text);
    if (is_invisible(first.code)) {
        return explain_invisible(state, first);
    }
    if (text.starts_with("\x1B[")) {
        return state.error(Code::pasted_character, first.bytes, "this is a terminal's colour code",
                           "delete the codes, or save the model again with colours turned off");
    }
    if (is_unusual_line_break(first.code) && !starts_with_space(text)) {
        return state.fixed(
            state.error(Code::pasted_character, first.bytes, fmt::format("{} does not end a line", code_of(first)),
                        std::string(line_end_help)),
            "\n");
    }
    if (first.code >= U'！' && first.code <= U'～' && !is_letter(first.code)) {
        const std::string plain(1, static_cast<char>(first.code - full_width_offset));
        return state.fixed(
            state.error(Code::pasted_character, first.bytes, fmt::format("{} is a full-width sign", first.bytes),
                        fmt::format("type a plain {} instead", plain)),
            plain);
    }
    return {};
}

}  // namespace

std::optional<std::string_view> replacement_for(std::string_view written, std::span<const Replacement> table) {
    for (const Replacement& row : table) {
        if (row.written == written) {
            return row.meant;
        }
    }
    return {};
}

std::string_view leading_token(std::string_view text) {
    if (at_line_end(text)) {
        return text.substr(0, 0);
    }
    const std::string_view word = is_digit(text.front()) ? leading_digits(text) : leading_name(text);
    return word.empty() ? first_character(text).bytes : word;
}

std::string describe(std::string_view text) {
    if (at_line_end(text)) {
        return "the end of the line";
    }
    if (starts_with_space(text)) {
        return "a space";
    }
    const auto byte = static_cast<unsigned char>(text.front());
    if (byte < ' ' || byte == 0x7F) {
        return fmt::format("the control character U+{:04X}", byte);
    }
    return fmt::format("`{}`", for_message(leading_token(text)));
}

bool at_decimal_comma(const ParseState& state, std::string_view text) {
    const std::string_view earlier = before(text, state.text);
    return !earlier.empty() && is_digit(earlier.back()) && text.starts_with(',') &&
           !leading_digits(text.substr(1)).empty();
}

std::optional<Diagnostic> explain_character(const ParseState& state, std::string_view text) {
    const Character first = first_character(text);
    if (!text.empty() && !first.valid) {
        return explain_undecodable(state, text);
    }
    if (state.spacing == Spacing::lines && text.starts_with("/*")) {
        return explain_unclosed_comment(state, text);
    }
    if (const auto plain = replacement_for(first.bytes, typeset_quotes)) {
        return with_fix(
            state.error(Code::pasted_character, first.bytes, fmt::format("{} is a typographic quote", first.bytes),
                        fmt::format("type a plain {} instead", *plain)),
            plain_quotes(state, text, *plain));
    }
    if (const auto sign = replacement_for(first.bytes, typeset_operators)) {
        const std::string_view plain = *sign == "#" && state.rules.star_multiplies ? "*" : *sign;
        return state.fixed(
            state.error(Code::pasted_character, first.bytes, fmt::format("{} is a typographic sign", first.bytes),
                        fmt::format("type a plain {} instead", plain)),
            plain);
    }
    if (first.bytes == "±") {
        return state.error(Code::foreign_notation, first.bytes, "± is not an operator",
                           "for a random value such as 10 ± 2, write (Uniform(1,8,12))");
    }
    return explain_pasted_character(state, text);
}

Diagnostic explain_wrong_multiplication(const ParseState& state, std::string_view text) {
    if (state.rules.star_multiplies) {
        return state.fixed(state.error(Code::hash_for_star, text.substr(0, 1),
                                       "# does not multiply here, because * and # are swapped", "write * to multiply"),
                           "*");
    }
    return state.fixed(
        state.error(Code::star_for_hash, text.substr(0, 1), "* does not multiply in GPSS World", "write # to multiply"),
        "#");
}

std::optional<Diagnostic> explain_foreign_operator(const ParseState& state, std::string_view text) {
    if (text.starts_with("**")) {
        return state.fixed(
            state.error(Code::foreign_notation, text.substr(0, 2), "** is not an operator", "write ^ for a power"),
            "^");
    }
    if (text.starts_with(state.indirection_sign())) {
        return explain_wrong_multiplication(state, text);
    }
    if (text.starts_with('%')) {
        return state.error(Code::foreign_notation, text.substr(0, 1), "% is not an operator",
                           "write @ for a remainder, or a fraction such as 0.25 for a percentage");
    }
    if (starts_with_keyword(text, "AND") || starts_with_keyword(text, "OR")) {
        const std::string word = to_upper(leading_name(text));
        return state.fixed(state.error(Code::foreign_notation, leading_name(text),
                                       word + " needs quotes to be an operator", "write '" + word + "'"),
                           "'" + word + "'");
    }
    if (text.starts_with('\'') && !leading_name(text.substr(1)).empty()) {
        return state.error(text.substr(0, leading_name(text.substr(1)).size() + 1), "this is not an operator",
                           "the operators in quotes are 'L', 'LE', 'G', 'GE', 'E', 'NE', 'AND' and 'OR'");
    }
    return {};
}

std::string for_message(std::string_view part) {
    constexpr std::size_t longest = 80;
    std::string_view rest = part;
    for (std::size_t count = 0; count < longest; ++count) {
        rest = after(first_character(rest).bytes, rest);
    }
    return as_valid_utf8(before(rest, part)) + (rest.empty() ? "" : "...");
}

std::string with_plain_operators(const ParseState& state, std::string_view text) {
    std::string plain;
    for (std::string_view piece; !text.empty(); text = after(piece, text)) {
        piece = text.starts_with('"') ? leading_string(text) : leading_name(text);
        // The sign in Q*3 is right as it is, and so is one that starts a value, as in *3.
        if (!piece.empty() && piece.size() <= 2 && !is_digit(piece.back()) && !plain.ends_with('$') &&
            after(piece, text).starts_with(state.indirection_sign()) && !after(piece, text).starts_with("**")) {
            piece = text.substr(0, piece.size() + 1);
        }
        if (!piece.empty()) {
            plain += piece;
            continue;
        }
        piece = text.starts_with("**") ? text.substr(0, 2) : first_character(text).bytes;
        const bool follows_value =
            !plain.empty() && !starts_with_any(plain.substr(plain.size() - 1), "([,+-#*/\\@^<>=&|");
        const auto typeset = replacement_for(piece, typeset_operators);
        if (piece == "**") {
            plain += '^';
        } else if (typeset == "#" || (follows_value && piece.front() == state.indirection_sign())) {
            plain += state.multiplication_sign();
        } else {
            plain += typeset.value_or(piece);
        }
    }
    return plain;
}

bool is_typeset_operator(std::string_view text) {
    return replacement_for(first_character(text).bytes, typeset_operators).has_value();
}

Diagnostic explain_undecodable(const ParseState& state, std::string_view text) {
    return state.error(Code::not_utf8, text.substr(0, 1), "this text is not UTF-8", "name the file's encoding");
}

Diagnostic explain_unclosed_string(const ParseState& state, std::string_view text) {
    return state.error(without_trailing_spaces(first_line(text)), "this string is not closed",
                       "end it with a plain \" on the same line");
}

Diagnostic explain_unclosed_comment(const ParseState& state, std::string_view text) {
    return state.error(text.substr(0, 2), "this comment is not closed", "end it with */");
}

std::optional<Diagnostic> find_pasted_character(const ParseState& state, std::string_view text) {
    for (bool in_word = false; !text.empty();) {
        const Character first = first_character(text);
        const std::string_view rest = after(first.bytes, text);
        if (in_word && is_zero_width_space(first.code) && !rest.empty() && !starts_with_space(rest)) {
            return explain_invisible(state, first);
        }
        if (auto diagnostic = explain_pasted_character(state, text)) {
            return diagnostic;
        }
        in_word = !starts_with_space(text);
        text = rest;
    }
    return {};
}

std::optional<Diagnostic> find_unusual_line_break(const ParseState& state, std::string_view comment) {
    while (!comment.empty()) {
        const Character first = first_character(comment);
        comment = after(first.bytes, comment);
        if (is_unusual_line_break(first.code)) {
            if (after_spaces(comment).empty()) {
                break;
            }
            return state.fixed(
                state.warning(Code::pasted_character, first.bytes,
                              fmt::format("{} does not end a line, so the comment goes on after it", code_of(first)),
                              std::string(line_end_help)),
                "\n");
        }
    }
    return {};
}

}  // namespace simrun::parser::syntax
