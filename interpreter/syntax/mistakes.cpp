#include "syntax/mistakes.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <vector>

#include <fmt/format.h>

#include "source/spelling.hpp"
#include "syntax/characters.hpp"
#include "syntax/lines.hpp"

namespace simrun::syntax {
namespace {

struct Replacement {
    std::string_view written;
    std::string_view meant;
};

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

// How other languages write the operator words.
constexpr auto foreign_comparisons = std::to_array<Replacement>(
    {{">=", "GE"},  {"<=", "LE"}, {"<>", "NE"}, {"!=", "NE"}, {"/=", "NE"}, {"==", "E"},    {"=", "E"},
     {">", "G"},    {"<", "L"},   {"GT", "G"},  {"LT", "L"},  {"EQ", "E"},  {"NEQ", "NE"},  {"GEQ", "GE"},
     {"LEQ", "LE"}, {"≥", "GE"},  {"≤", "LE"},  {"≠", "NE"},  {"SET", "S"}, {"RESET", "R"}, {"INVERT", "I"}});

constexpr std::string_view decimal_point_help = "write a decimal fraction with a point, as in 0.5";
constexpr std::string_view plus_comment_help = "inside a procedure, a comment goes between /* and */";

template <typename Table>
std::optional<std::string_view> replacement_for(std::string_view written, const Table& table) {
    for (const Replacement& row : table) {
        if (row.written == written) {
            return row.meant;
        }
    }
    return {};
}

// The name, digits or single character that a caret should cover.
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

bool follows(const Reading& reading, std::string_view text, std::string_view ending) {
    return before(text, reading.text).ends_with(ending);
}

bool at_decimal_comma(const Reading& reading, std::string_view text) {
    const std::string_view earlier = before(text, reading.text);
    return !earlier.empty() && is_digit(earlier.back()) && text.starts_with(',') &&
           !leading_digits(text.substr(1)).empty();
}

// A character that is wrong wherever it stands.
std::optional<Diagnostic> explain_character(const Reading& reading, std::string_view text) {
    const Character first = first_character(text);
    if (!text.empty() && !first.code) {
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
    return {};
}

Diagnostic explain_wrong_multiplication(const Reading& reading, std::string_view text) {
    if (reading.dialect.star_multiplies) {
        return reading.error(text.substr(0, 1), "# does not multiply under --star-multiplies",
                             "write * to multiply, or leave out that option");
    }
    return reading.error(text.substr(0, 1), "* does not multiply in GPSS World",
                         "write # to multiply, or run with --star-multiplies");
}

// Something that was meant as an operator, straight after a value.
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

std::string help_for_expected(const Reading& reading, std::string_view text) {
    if (follows(reading, text, "$")) {
        return leading_digits(text).empty() ? "the name follows the $ directly, as in Q$Line"
                                            : "an entity's number needs no $, as in Q1";
    }
    if (starts_with_any(text, "=&|") && follows(reading, text, text.substr(0, 1))) {
        return fmt::format("write a single {}", text.front());
    }
    if (starts_with_any(text, "<>") && follows(reading, text, "=")) {
        return fmt::format("write {}=", text.front());
    }
    if (text.starts_with('\'')) {
        return "a string goes in double quotes";
    }
    if (text.starts_with('!')) {
        return "write 'NOT' to negate";
    }
    if (reading.spacing == Spacing::lines) {
        return std::string(text.starts_with("//") ? plus_comment_help : "");
    }
    if (reading.spacing == Spacing::none && (starts_with_any(text, "*#/") || starts_with_blank(text))) {
        return "if the rest of the line is a comment, start it with ;";
    }
    return {};
}

// Where the token after `text` starts. One on a later line is seldom to blame, so that gives the end of this line.
std::string_view next_token(const Reading& reading, std::string_view text) {
    if (reading.spacing == Spacing::none) {
        return text;
    }
    const std::string_view next = reading.spacing == Spacing::lines ? after_plus_gap(text) : after_blanks(text);
    const bool on_later_line = before(next, text).find('\n') != std::string_view::npos;
    return on_later_line && !explain_character(reading, next) ? after_blanks(text) : next;
}

// The operand that starts `text`, as its author saw it: up to a comma or blank outside brackets.
std::string_view intended_operand(std::string_view text) {
    std::string_view rest = text;
    int depth = 0;
    while (!at_statement_end(rest) && (depth > 0 || !(rest.starts_with(',') || starts_with_blank(rest)))) {
        depth += starts_with_any(rest, "([") ? 1 : starts_with_any(rest, ")]") ? -1 : 0;
        rest = after(rest.starts_with('"') ? leading_string(rest) : first_character(rest).bytes, rest);
    }
    return before(rest, text);
}

Diagnostic explain_unbracketed(const Reading& reading, std::string_view operand, std::string_view leftover) {
    if (!leftover.starts_with(reading.indirection_sign())) {
        return reading.error(operand, "an expression in an operand needs brackets",
                             fmt::format("write ({})", shown(operand)));
    }
    std::string corrected(operand);
    corrected.at(before(leftover, operand).size()) = reading.multiplication_sign();
    Diagnostic diagnostic = explain_wrong_multiplication(reading, leftover);
    diagnostic.help = fmt::format("{} multiplies, and an expression in an operand needs brackets: write ({})",
                                  reading.multiplication_sign(), shown(corrected));
    return diagnostic;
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

// The 4 of D4.
std::optional<std::uint64_t> promised_point_count(const ast::Operand& operand) {
    const auto* word = operand.value ? std::get_if<ast::Word>(&operand.value->node) : nullptr;
    if (word == nullptr || !starts_with_any(word->text, "CDELM")) {
        return {};
    }
    std::uint64_t count = 0;
    const char* const end = word->text.data() + word->text.size();
    const auto result = std::from_chars(word->text.data() + 1, end, count);
    return result.ec == std::errc() && result.ptr == end && count > 0 ? std::optional(count) : std::nullopt;
}

std::string count_of_pairs(std::uint64_t count) {
    return fmt::format("{} x,y {}", count, count == 1 ? "pair" : "pairs");
}

}  // namespace

std::string shown(std::string_view part) {
    constexpr std::size_t longest = 80;
    std::string_view rest = part;
    for (std::size_t count = 0; count < longest; ++count) {
        rest = after(first_character(rest).bytes, rest);
    }
    return as_valid_utf8(before(rest, part)) + (rest.empty() ? "" : "...");
}

bool is_typeset_operator(std::string_view text) {
    return replacement_for(first_character(text).bytes, typeset_operators).has_value();
}

Diagnostic explain_undecodable(const Reading& reading, std::string_view text) {
    return reading.error(text.substr(0, 1), "this text is not UTF-8",
                         "name the file's encoding with --encoding, such as --encoding CP1251 for Cyrillic");
}

Diagnostic explain_unclosed_string(const Reading& reading, std::string_view text) {
    return reading.error(without_trailing_blanks(first_line(text)), "this string is not closed",
                         "end it with a plain \" on the same line");
}

Diagnostic explain_unclosed_comment(const Reading& reading, std::string_view text) {
    return reading.error(text.substr(0, 2), "this comment is not closed", "end it with */");
}

Diagnostic explain_expected(const Reading& reading, std::string_view expected, std::string_view text) {
    const std::string_view next = follows(reading, text, "$") ? text : next_token(reading, text);
    if (auto diagnostic = explain_character(reading, next)) {
        return std::move(*diagnostic);
    }
    // These are what PLUS expects straight after an expression.
    if (expected.starts_with(';') || expected == "THEN" || expected == "DO") {
        if (auto diagnostic = explain_false_operator(reading, next)) {
            return std::move(*diagnostic);
        }
    }
    const std::string help =
        at_decimal_comma(reading, next) ? std::string(decimal_point_help) : help_for_expected(reading, next);
    return reading.error(culprit(next), fmt::format("expected {}, but found {}", expected, describe(next)), help);
}

Diagnostic explain_unclosed_bracket(const Reading& reading, std::string_view opening, std::string_view text) {
    const std::string_view next = next_token(reading, text);
    if (auto diagnostic = explain_character(reading, next)) {
        return std::move(*diagnostic);
    }
    if (auto diagnostic = explain_false_operator(reading, next)) {
        return std::move(*diagnostic);
    }
    const char close = opening == "(" ? ')' : ']';
    Diagnostic diagnostic =
        reading.error(culprit(next), fmt::format("expected an operator or {}, but found {}", close, describe(next)));
    if (at_statement_end(next)) {
        diagnostic = reading.error(text.substr(0, 0), fmt::format("a closing {} is missing", close),
                                   fmt::format("add {} here", close));
    } else if (at_decimal_comma(reading, next)) {
        diagnostic.help = fmt::format("{}; a list of operands needs no brackets around it", decimal_point_help);
    }
    diagnostic.notes.push_back({reading.span(opening), fmt::format("this {} is still open", opening)});
    return diagnostic;
}

Diagnostic explain_deep_nesting(const Reading& reading, std::string_view text) {
    Diagnostic diagnostic =
        reading.error(culprit(text), fmt::format("the nesting here is deeper than {} levels", max_nesting_depth),
                      "move the inner part to a VARIABLE or a PROCEDURE of its own");
    diagnostic.severity = Severity::limit;
    return diagnostic;
}

Diagnostic explain_missing_operator(const Reading& reading, std::string_view text) {
    const std::vector<std::string>& words = reading.shape->operator_words;
    const std::string_view field = leading_field(text);
    const std::string_view name = leading_name(text);
    if (!find_undecodable(field).empty()) {
        return explain_undecodable(reading, find_undecodable(field));
    }
    if (after(name, text).starts_with(',') && std::find(words.begin(), words.end(), to_upper(name)) != words.end()) {
        return reading.error(after(name, text).substr(0, 1), "a comma cannot follow the operator word",
                             fmt::format("put a blank between {} and the first operand", to_upper(name)));
    }
    const auto likely = likely_operator_word(words, field);
    return reading.error(
        field, fmt::format("expected an operator word here, one of {}", fmt::join(words, ", ")),
        likely ? fmt::format("did you mean {}?", *likely) : "it goes between the block's name and the first operand");
}

Diagnostic explain_leftover(const Reading& reading, Span last_operand) {
    const std::string_view operand = intended_operand(reading.text.substr(last_operand.begin));
    const std::string_view text = after_blanks(reading.text.substr(last_operand.end));
    if (auto diagnostic = explain_character(reading, text)) {
        return std::move(*diagnostic);
    }
    if (starts_with_any(text, ")]")) {
        return reading.error(text.substr(0, 1), fmt::format("this {} closes nothing", text.front()),
                             "remove it, or add the opening bracket");
    }
    if (text.starts_with(',')) {
        return reading.error(text.substr(0, 1), "this command takes one expression, with no comma after it",
                             at_decimal_comma(reading, text) ? std::string(decimal_point_help) : "");
    }
    if (text.starts_with("//") || text.starts_with("/*")) {
        return reading.error(text.substr(0, 2), "this does not start a comment here", "start the comment with ;");
    }
    const bool in_operand = text.data() < operand.data() + operand.size();
    if (!reading.shape->bare_expression && in_operand && starts_with_any(text, "+-#*/\\@^<>=!&|'")) {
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

Diagnostic explain_after_point(const Reading& reading, std::string_view text) {
    const std::string_view next = after_blanks(text);
    if (auto diagnostic = explain_character(reading, next)) {
        return std::move(*diagnostic);
    }
    if (at_decimal_comma(reading, next)) {
        return reading.error(next.substr(0, 1), "this x,y pair has a second comma",
                             fmt::format("{}, and put / between pairs", decimal_point_help));
    }
    return reading.error(culprit(next), fmt::format("expected / after an x,y pair, but found {}", describe(next)),
                         "pairs are written as in 0,0/0.5,10/1,20, and an expression among them needs brackets");
}

std::optional<Diagnostic> check_point_count(const Reading& reading, const ast::Statement& function) {
    const bool has_operand = function.operands.size() >= 2;
    const Span span = has_operand ? function.operands[1].span : function.span;
    const std::string_view written = reading.text.substr(span.begin, span.end - span.begin);
    const auto promised = has_operand ? promised_point_count(function.operands[1]) : std::nullopt;
    if (!promised) {
        return reading.error(written, "operand B must give the function's type and its number of points",
                             "write one of the Latin letters C, D, E, L and M and then the number, as in RN1,D4");
    }
    const std::size_t found = function.points.size();
    if (found == *promised) {
        return {};
    }
    return reading.error(written,
                         fmt::format("{} calls for {}, but {} {}", to_upper(written), count_of_pairs(*promised), found,
                                     found == 1 ? "follows" : "follow"),
                         found == 0
                             ? "put the pairs on the next line, as in 0,0/0.5,10/1,20"
                             : fmt::format("correct the pairs, or write {}{}", to_upper(written).front(), found));
}

Diagnostic explain_plus_statement(const Reading& reading, std::string_view text) {
    const std::string_view word = leading_name(text);
    const std::string_view next = after_blanks(after(word, text));
    if (word.empty()) {
        return explain_expected(reading, "a statement", text);
    }
    if (auto diagnostic = explain_character(reading, next)) {
        return std::move(*diagnostic);
    }
    if (starts_with_keyword(text, "ELSE")) {
        return reading.error(word, "this ELSE has no IF",
                             "to give THEN several statements, put them in BEGIN ... END;");
    }
    if (next.starts_with('$')) {
        return reading.error(leading_field(text), "a procedure cannot assign to an SNA",
                             "return the value and store it with a block, or assign it to a plain name");
    }
    if (next.starts_with(":=")) {
        return reading.error(next.substr(0, 2), ":= does not assign", "write a plain =");
    }
    if (starts_with_any(next, "[+-")) {
        return reading.error(word, "this is not an assignment", "write it as in Total = Total + 1;");
    }
    const std::string name = shown(to_upper(word));
    if (reading.find_verb(word) != nullptr) {
        return reading.error(word, name + " cannot stand inside a procedure",
                             "move it after the procedure's END; an experiment can run it with DoCommand");
    }
    const auto likely = closest_word(name, {"BEGIN", "END", "WHILE", "GOTO", "RETURN", "TEMPORARY", "ELSE"});
    return reading.error(word, name + " does not start a PLUS statement",
                         likely ? fmt::format("did you mean {}?", *likely)
                                : fmt::format("an assignment needs =, and {}", plus_comment_help));
}

Diagnostic explain_semicolon_after_heading(const Reading& reading, std::string_view text) {
    return reading.error(text.substr(0, 1), "this ; ends the procedure before its body",
                         fmt::format("remove it; {}", plus_comment_help));
}

}  // namespace simrun::syntax
