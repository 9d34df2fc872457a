#include "parser/errors/pasted_characters.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "parser/grammar/characters.hpp"

namespace simrun::parser::syntax {
namespace {

constexpr std::string_view line_end_help = "delete it, and end the line with the Enter key";

// Word's manual line break, and Unicode's next line, line separator and paragraph separator.
bool is_false_line_end(char32_t code) {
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

Diagnostic explain_invisible(const Reading& reading, const Character& character) {
    return reading.error(character.bytes, fmt::format("there is an invisible character here, {}", code_of(character)),
                         "delete the word and type it again");
}

}  // namespace

std::optional<Diagnostic> explain_pasted_character(const Reading& reading, std::string_view text) {
    constexpr char32_t full_width_offset = U'！' - U'!';
    const Character first = first_character(text);
    if (is_invisible(first.code)) {
        return explain_invisible(reading, first);
    }
    if (text.starts_with("\x1B[")) {
        return reading.error(first.bytes, "this is a terminal's colour code",
                             "delete the codes, or save the model again with colours turned off");
    }
    if (is_false_line_end(first.code) && !starts_with_blank(text)) {
        return reading.error(first.bytes, fmt::format("{} does not end a line", code_of(first)),
                             std::string(line_end_help));
    }
    if (first.code >= U'！' && first.code <= U'～' && !is_letter(first.code)) {
        return reading.error(first.bytes, fmt::format("{} is a full-width sign", first.bytes),
                             fmt::format("type a plain {} instead", static_cast<char>(first.code - full_width_offset)));
    }
    return {};
}

std::optional<Diagnostic> find_pasted_character(const Reading& reading, std::string_view text) {
    for (bool in_word = false; !text.empty();) {
        const Character first = first_character(text);
        const std::string_view rest = after(first.bytes, text);
        if (in_word && is_zero_width_space(first.code) && !rest.empty() && !starts_with_blank(rest)) {
            return explain_invisible(reading, first);
        }
        if (auto diagnostic = explain_pasted_character(reading, text)) {
            return diagnostic;
        }
        in_word = !starts_with_blank(text);
        text = rest;
    }
    return {};
}

std::optional<Diagnostic> find_false_line_end(const Reading& reading, std::string_view comment) {
    while (!comment.empty()) {
        const Character first = first_character(comment);
        comment = after(first.bytes, comment);
        if (is_false_line_end(first.code)) {
            if (after_blanks(comment).empty()) {
                break;
            }
            return Diagnostic{Severity::warning, reading.span(first.bytes),
                              fmt::format("{} does not end a line, so the comment goes on after it", code_of(first)),
                              std::string(line_end_help)};
        }
    }
    return {};
}

}  // namespace simrun::parser::syntax
