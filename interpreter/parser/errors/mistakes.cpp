#include "parser/errors/mistakes.hpp"

#include <fmt/format.h>

#include <array>

#include "parser/errors/pasted_characters.hpp"
#include "parser/grammar/characters.hpp"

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

}  // namespace

std::optional<std::string_view> replacement_for(std::string_view written, std::span<const Replacement> table) {
    for (const Replacement& row : table) {
        if (row.written == written) {
            return row.meant;
        }
    }
    return {};
}

std::string_view culprit(std::string_view text) {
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
    if (starts_with_blank(text)) {
        return "a blank";
    }
    const auto byte = static_cast<unsigned char>(text.front());
    if (byte < ' ' || byte == 0x7F) {
        return fmt::format("the control character U+{:04X}", byte);
    }
    return fmt::format("`{}`", shown(culprit(text)));
}

bool at_decimal_comma(const Reading& reading, std::string_view text) {
    const std::string_view earlier = before(text, reading.text);
    return !earlier.empty() && is_digit(earlier.back()) && text.starts_with(',') &&
           !leading_digits(text.substr(1)).empty();
}

std::optional<Diagnostic> explain_character(const Reading& reading, std::string_view text) {
    const Character first = first_character(text);
    if (!text.empty() && !first.valid) {
        return explain_undecodable(reading, text);
    }
    if (reading.spacing == Spacing::lines && text.starts_with("/*")) {
        return explain_unclosed_comment(reading, text);
    }
    if (const auto plain = replacement_for(first.bytes, typeset_quotes)) {
        return reading.error(first.bytes, fmt::format("{} is a typographic quote", first.bytes),
                             fmt::format("type a plain {} instead", *plain));
    }
    if (const auto plain = replacement_for(first.bytes, typeset_operators)) {
        return reading.error(
            first.bytes, fmt::format("{} is a typographic sign", first.bytes),
            fmt::format("type a plain {} instead", *plain == "#" && reading.dialect.star_multiplies ? "*" : *plain));
    }
    if (first.bytes == "±") {
        return reading.error(first.bytes, "± is not an operator",
                             "for a random value such as 10 ± 2, write (Uniform(1,8,12))");
    }
    return explain_pasted_character(reading, text);
}

Diagnostic explain_wrong_multiplication(const Reading& reading, std::string_view text) {
    if (reading.dialect.star_multiplies) {
        return reading.error(text.substr(0, 1), "# does not multiply under --star-multiplies",
                             "write * to multiply, or leave out that option");
    }
    return reading.error(text.substr(0, 1), "* does not multiply in GPSS World",
                         "write # to multiply, or run with --star-multiplies");
}

std::optional<Diagnostic> explain_false_operator(const Reading& reading, std::string_view text) {
    if (text.starts_with("**")) {
        return reading.error(text.substr(0, 2), "** is not an operator", "write ^ for a power");
    }
    if (text.starts_with(reading.indirection_sign())) {
        return explain_wrong_multiplication(reading, text);
    }
    if (text.starts_with('%')) {
        return reading.error(text.substr(0, 1), "% is not an operator",
                             "write @ for a remainder, or a fraction such as 0.25 for a percentage");
    }
    if (starts_with_keyword(text, "AND") || starts_with_keyword(text, "OR")) {
        const std::string word = to_upper(leading_name(text));
        return reading.error(leading_name(text), word + " needs quotes to be an operator", "write '" + word + "'");
    }
    if (text.starts_with('\'') && !leading_name(text.substr(1)).empty()) {
        return reading.error(text.substr(0, leading_name(text.substr(1)).size() + 1), "this is not an operator",
                             "the operators in quotes are 'L', 'LE', 'G', 'GE', 'E', 'NE', 'AND' and 'OR'");
    }
    return {};
}

std::string shown(std::string_view part) {
    constexpr std::size_t longest = 80;
    std::string_view rest = part;
    for (std::size_t count = 0; count < longest; ++count) {
        rest = after(first_character(rest).bytes, rest);
    }
    return as_valid_utf8(before(rest, part)) + (rest.empty() ? "" : "...");
}

std::string with_plain_operators(const Reading& reading, std::string_view text) {
    std::string plain;
    for (std::string_view piece; !text.empty(); text = after(piece, text)) {
        piece = text.starts_with('"') ? leading_string(text) : leading_name(text);
        // The sign in Q*3 is right as it is, and so is one that starts a value, as in *3.
        if (!piece.empty() && piece.size() <= 2 && !is_digit(piece.back()) && !plain.ends_with('$') &&
            after(piece, text).starts_with(reading.indirection_sign()) && !after(piece, text).starts_with("**")) {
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
        } else if (typeset == "#" || (follows_value && piece.front() == reading.indirection_sign())) {
            plain += reading.multiplication_sign();
        } else {
            plain += typeset.value_or(piece);
        }
    }
    return plain;
}

bool is_typeset_operator(std::string_view text) {
    return replacement_for(first_character(text).bytes, typeset_operators).has_value();
}

Diagnostic explain_undecodable(const Reading& reading, std::string_view text) {
    return reading.error(text.substr(0, 1), "this text is not UTF-8",
                         "name the file's encoding with --encoding, such as --encoding CP1251 for Cyrillic "
                         "or --encoding CP1252 for Western European");
}

Diagnostic explain_unclosed_string(const Reading& reading, std::string_view text) {
    return reading.error(without_trailing_blanks(first_line(text)), "this string is not closed",
                         "end it with a plain \" on the same line");
}

Diagnostic explain_unclosed_comment(const Reading& reading, std::string_view text) {
    return reading.error(text.substr(0, 2), "this comment is not closed", "end it with */");
}

}  // namespace simrun::parser::syntax
