#include "parser/errors/gpss_h.hpp"

#include <cstdint>

#include "parser/scanner.hpp"

namespace simrun::parser {
namespace syntax {
namespace {

using Sign = std::optional<std::string_view>;

std::string_view after_field(std::string_view text) {
    return after_spaces(after(leading_field(text), text));
}

// An & with no value before it starts a variable's name, where GPSS World's & would join two values.
bool at_ampersand_variable(std::string_view text, std::string_view earlier) {
    return text.starts_with('&') && !leading_name(text.substr(1)).empty() &&
           (earlier.empty() || starts_with_any(earlier.substr(earlier.size() - 1), ",(=+-*/"));
}

Sign sign_in_operands(std::string_view operands) {
    for (std::string_view rest = operands; !rest.empty();) {
        if (at_ampersand_variable(rest, before(rest, operands))) {
            return rest.substr(0, 1 + leading_name(rest.substr(1)).size());
        }
        const std::string_view name = leading_name(rest);
        if (starts_with_one_of(name, {"RVEXPO", "RVNORM", "RVTRI"}) && after(name, rest).starts_with('(')) {
            return name;
        }
        const std::string_view other = rest.starts_with('"') ? leading_string(rest) : first_character(rest).bytes;
        rest = after(name.empty() ? other : name, rest);
    }
    return {};
}

// `text` starts at what may be a verb.
Sign sign_in_statement(std::string_view text) {
    const std::string_view operands = leading_field(after_field(text));
    const bool declares = starts_with_one_of(text, {"INTEGER", "REAL", "LET", "BLET", "DO", "CHAR", "VCHAR"});
    const bool names_storage = starts_with_keyword(text, "STORAGE") && operands.find(',') != std::string_view::npos &&
                               starts_with_spelling(operands, "S");
    if (names_storage || (declares && operands.starts_with('&'))) {
        return operands;
    }
    const bool foreign_verb = starts_with_one_of(
        text, {"PUTPIC", "BPUTPIC", "PUTSTRING", "BPUTSTRING", "GETLIST", "BGETLIST", "ENDDO", "REALLOCATE"});
    if (foreign_verb) {
        return leading_name(text);
    }
    return starts_with_one_of(text, {"GENERATE", "ADVANCE", "ASSIGN", "SAVEVALUE", "START", "STORAGE", "TRANSFER"})
               ? sign_in_operands(operands)
               : std::nullopt;
}

Sign sign_in_line(std::string_view content) {
    const Sign sign = sign_in_statement(content);
    return sign ? sign : sign_in_statement(after_field(content));
}

// GPSS World would take the number for a line number, and miss the label.
Sign numeric_label(std::string_view line, std::string_view content) {
    const std::string_view number = leading_digits(line);
    const bool defines = starts_with_one_of(content, {"FUNCTION", "VARIABLE", "FVARIABLE", "BVARIABLE", "STORAGE"});
    return !number.empty() && defines ? Sign(number) : std::nullopt;
}

Sign find_sign(std::string_view text) {
    bool simulate_seen = false;
    bool plus_seen = false;  // GPSS/H has no PLUS, whose END must not count
    // Skipping stops at a /* only if that comment is never closed.
    for (text = after_plus_spaces(text); !text.empty() && !text.starts_with("/*"); text = after_plus_spaces(text)) {
        const std::string_view line = first_line(text);
        const std::string_view content = after_line_number(line);
        text = after(line, text);
        if (is_empty_or_comment(content)) {
            continue;
        }
        if (const Sign sign = numeric_label(line, content)) {
            return sign;
        }
        if (const Sign sign = sign_in_line(content)) {
            return sign;
        }
        if (simulate_seen && !plus_seen && starts_with_keyword(content, "END") &&
            at_statement_end(after_field(content))) {
            return leading_name(content);
        }
        simulate_seen = simulate_seen || starts_with_keyword(content, "SIMULATE");
        plus_seen = plus_seen || starts_with_one_of(content, {"PROCEDURE", "EXPERIMENT"});
    }
    return {};
}

}  // namespace
}  // namespace syntax

std::optional<Span> find_gpss_h_sign(std::string_view text, FileId file) {
    const auto sign = syntax::find_sign(text);
    if (!sign) {
        return {};
    }
    const auto begin = static_cast<std::uint32_t>(sign->data() - text.data());
    return Span{file, begin, begin + static_cast<std::uint32_t>(sign->size())};
}

}  // namespace simrun::parser
