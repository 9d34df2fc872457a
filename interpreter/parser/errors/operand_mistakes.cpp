#include "parser/errors/operand_mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "parser/errors/mistakes.hpp"
#include "parser/errors/pasted_characters.hpp"
#include "parser/grammar/characters.hpp"
#include "source/spelling.hpp"

namespace simrun::parser::syntax {
namespace {

// How other languages write the operator words.
constexpr auto foreign_comparisons =
    std::to_array<Replacement>({{">=", "GE"}, {"=>", "GE"}, {"=<", "LE"},  {"<=", "LE"},   {"<>", "NE"},   {"!=", "NE"},
                                {"/=", "NE"}, {"==", "E"},  {"=", "E"},    {">", "G"},     {"<", "L"},     {"GT", "G"},
                                {"LT", "L"},  {"EQ", "E"},  {"NEQ", "NE"}, {"GEQ", "GE"},  {"LEQ", "LE"},  {"≥", "GE"},
                                {"≤", "LE"},  {"≠", "NE"},  {"SET", "S"},  {"RESET", "R"}, {"INVERT", "I"}});

// The operand that starts `text`, as its author saw it: up to a comma or blank outside brackets.
std::string_view intended_operand(std::string_view text) {
    return before_outer(text, [](std::string_view rest) { return rest.starts_with(',') || starts_with_blank(rest); });
}

// Wait-Line, but not P1-1.
bool may_be_hyphenated_name(std::string_view operand) {
    std::string joined(operand);
    std::ranges::replace(joined, '-', '_');
    return leading_name(operand).size() > 3 && leading_name(joined) == joined;
}

Diagnostic explain_unbracketed(const Reading& reading, std::string_view operand, std::string_view leftover) {
    std::string plain = shown(with_plain_operators(reading, operand));
    std::optional<Diagnostic> sign = explain_character(reading, leftover);
    if (!sign && (leftover.starts_with("**") || leftover.starts_with(reading.indirection_sign()))) {
        sign = explain_false_operator(reading, leftover);
    }
    if (sign) {
        if (leftover.starts_with("**")) {
            sign->help = "^ gives a power";
        } else if (leftover.starts_with(reading.indirection_sign())) {
            sign->help = fmt::format("{} multiplies", reading.multiplication_sign());
        }
        sign->help += fmt::format(", and an expression in an operand needs brackets: write ({})", plain);
        return std::move(*sign);
    }
    std::string help = fmt::format("write ({})", plain);
    if (may_be_hyphenated_name(operand)) {
        std::ranges::replace(plain, '-', '_');
        help += " or, if it is one name, " + plain;
    }
    return reading.error(operand, "an expression in an operand needs brackets", std::move(help));
}

std::optional<std::string> likely_operator_word(const std::vector<std::string>& words, std::string_view field) {
    if (field.size() > 2 && field.starts_with('\'') && field.ends_with('\'')) {
        field = field.substr(1, field.size() - 2);
    }
    const std::string written = to_upper(field);
    const std::string_view meant = replacement_for(written, foreign_comparisons).value_or(written);
    if (std::find(words.begin(), words.end(), meant) != words.end()) {
        return std::string(meant);
    }
    return closest_word(written, {words.begin(), words.end()});
}

std::string help_for_operator_word(const std::vector<std::string>& words, std::string_view field) {
    const std::string letters = to_upper(field.substr(0, field.find_first_of("0123456789")));
    if (letters.size() < field.size() && std::find(words.begin(), words.end(), letters) != words.end()) {
        return fmt::format("if {} is the operator word, put a blank after it", letters);
    }
    const auto likely = likely_operator_word(words, field);
    return likely ? fmt::format("did you mean {}?", *likely) : "it goes between the block's name and the first operand";
}

}  // namespace

std::optional<std::string_view> operator_word_for(std::string_view sign) {
    return replacement_for(sign, foreign_comparisons);
}

Diagnostic explain_missing_operator(const Reading& reading, std::string_view text) {
    const std::vector<std::string>& words = reading.shape->operator_words;
    const std::string_view field = leading_field(text);
    const std::string_view name = leading_name(text);
    if (!find_undecodable(field).empty()) {
        return explain_undecodable(reading, find_undecodable(field));
    }
    if (auto diagnostic = find_pasted_character(reading, field)) {
        return std::move(*diagnostic);
    }
    if (after(name, text).starts_with(',') && std::find(words.begin(), words.end(), to_upper(name)) != words.end()) {
        return reading.error(after(name, text).substr(0, 1), "a comma cannot follow the operator word",
                             fmt::format("put a blank between {} and the first operand", to_upper(name)));
    }
    return reading.error(field, fmt::format("expected an operator word here, one of {}", fmt::join(words, ", ")),
                         help_for_operator_word(words, field));
}

Diagnostic explain_leftover(const Reading& reading, Span last_operand) {
    const std::string_view operand = intended_operand(reading.text.substr(last_operand.begin));
    const std::string_view text = after_blanks(reading.text.substr(last_operand.end));
    const bool needs_brackets = !reading.shape->bare_expression && text.data() < operand.data() + operand.size();
    if (needs_brackets && is_typeset_operator(text)) {
        return explain_unbracketed(reading, operand, text);
    }
    if (auto diagnostic = explain_character(reading, text)) {
        return std::move(*diagnostic);
    }
    if (starts_with_any(text, ")]")) {
        return reading.error(text.substr(0, 1), fmt::format("this {} closes nothing", text.front()),
                             "remove it, or add the opening bracket");
    }
    if (text.starts_with(',')) {
        return reading.error(text.substr(0, 1), "this command takes one expression, with no comma after it",
                             at_decimal_comma(reading, text) ? std::string(decimal_point_help)
                                                             : "join the values with operators, as in Total+1");
    }
    if (text.starts_with("//") || text.starts_with("/*")) {
        return reading.error(text.substr(0, 2), "this does not start a comment here", "start the comment with ;");
    }
    if (needs_brackets && starts_with_any(text, "+-#*/\\@^<>=!&|'")) {
        return explain_unbracketed(reading, operand, text);
    }
    if (auto diagnostic = explain_false_operator(reading, text)) {
        return std::move(*diagnostic);
    }
    if (!leading_digits(operand).empty() && !leading_name(text).empty()) {
        return reading.error(operand, fmt::format("{} is neither a number nor a name", shown(operand)),
                             "a name starts with a letter, and a number has no unit");
    }
    return reading.error(culprit(text), fmt::format("unexpected {} in an operand", describe(text)),
                         "operands are separated by commas, and a name has only letters, digits and _");
}

}  // namespace simrun::parser::syntax
