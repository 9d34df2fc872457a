// Errors after the verb of a block or command, in an expression, or in the lines that follow a FUNCTION.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>
#include <vector>

#include "parser/errors/errors.hpp"
#include "parser/scanner.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::parser::syntax {

// ---- Expressions

namespace {

bool follows(const ParseState& state, std::string_view text, std::string_view ending) {
    return before(text, state.text).ends_with(ending);
}

std::string help_for_expected(const ParseState& state, std::string_view text) {
    if (follows(state, text, "$")) {
        return leading_digits(text).empty() ? "the name follows the $ directly, as in Q$Line"
                                            : "an entity's number needs no $, as in Q1";
    }
    if (starts_with_any(text, "=&|") && follows(state, text, text.substr(0, 1))) {
        return fmt::format("write a single {}", text.front());
    }
    if (starts_with_any(text, "<>") && follows(state, text, "=")) {
        return fmt::format("write {}=", text.front());
    }
    if (text.starts_with('\'')) {
        return "a string goes in double quotes";
    }
    if (text.starts_with('!')) {
        return "write 'NOT' to negate";
    }
    return std::string(state.spacing == Spacing::lines && text.starts_with("//") ? plus_comment_help : "");
}

// Where the token after `text` starts. If that is on a later line, the error is more likely at the end of this one.
std::string_view next_token(const ParseState& state, std::string_view text) {
    if (state.spacing == Spacing::none) {
        return text;
    }
    const std::string_view next = state.spacing == Spacing::lines ? after_plus_spaces(text) : after_spaces(text);
    const bool on_later_line = before(next, text).find('\n') != std::string_view::npos;
    return on_later_line && !explain_character(state, next) ? after_spaces(text) : next;
}

}  // namespace

Diagnostic explain_expected(const ParseState& state, std::string_view expected, std::string_view text) {
    const std::string_view next = follows(state, text, "$") ? text : next_token(state, text);
    if (auto diagnostic = explain_character(state, next)) {
        return std::move(*diagnostic);
    }
    // These are what PLUS expects straight after an expression.
    if (expected == semicolon_phrase || expected == "THEN" || expected == "DO") {
        if (auto diagnostic = explain_foreign_operator(state, next)) {
            return std::move(*diagnostic);
        }
    }
    const std::string help =
        at_decimal_comma(state, next) ? std::string(decimal_point_help) : help_for_expected(state, next);
    Diagnostic diagnostic =
        state.error(leading_token(next), fmt::format("expected {}, but found {}", expected, describe(next)), help);
    if (help.empty() && state.spacing == Spacing::none && (starts_with_any(next, "*#/") || starts_with_space(next))) {
        diagnostic.code = Code::unmarked_comment;
        diagnostic.help = "if the rest of the line is a comment, start it with ;";
        if (const std::string_view mark = after_spaces(next); mark.starts_with("//") || mark.starts_with("* ")) {
            return state.fixed(std::move(diagnostic), mark.substr(0, mark.starts_with('*') ? 1 : 2), ";");
        }
    }
    return diagnostic;
}

Diagnostic explain_unclosed_parenthesis(const ParseState& state, std::string_view opening, std::string_view text) {
    const std::string_view next = next_token(state, text);
    if (auto diagnostic = explain_character(state, next)) {
        return std::move(*diagnostic);
    }
    if (auto diagnostic = explain_foreign_operator(state, next)) {
        return std::move(*diagnostic);
    }
    const char close = opening == "(" ? ')' : ']';
    Diagnostic diagnostic = state.error(leading_token(next),
                                        fmt::format("expected an operator or {}, but found {}", close, describe(next)));
    if (at_statement_end(next)) {
        diagnostic = state.error(text.substr(0, 0), fmt::format("a closing {} is missing", close),
                                 fmt::format("add {} here", close));
    } else if (at_decimal_comma(state, next)) {
        diagnostic.help = fmt::format("{}; a list of operands needs no parentheses around it", decimal_point_help);
    }
    diagnostic.notes.push_back({state.span(opening), fmt::format("this {} is still open", opening)});
    return diagnostic;
}

Diagnostic explain_deep_nesting(const ParseState& state, std::string_view text) {
    return state.error(Code::fixed_limit, leading_token(text),
                       fmt::format("the nesting here is deeper than {} levels", max_nesting_depth),
                       "this limit is fixed; move the inner part to a VARIABLE or a PROCEDURE of its own");
}

// ---- Operands

namespace {

// How other languages write the operator words.
constexpr auto foreign_comparisons =
    std::to_array<Replacement>({{">=", "GE"}, {"=>", "GE"}, {"=<", "LE"},  {"<=", "LE"},   {"<>", "NE"},   {"!=", "NE"},
                                {"/=", "NE"}, {"==", "E"},  {"=", "E"},    {">", "G"},     {"<", "L"},     {"GT", "G"},
                                {"LT", "L"},  {"EQ", "E"},  {"NEQ", "NE"}, {"GEQ", "GE"},  {"LEQ", "LE"},  {"≥", "GE"},
                                {"≤", "LE"},  {"≠", "NE"},  {"SET", "S"},  {"RESET", "R"}, {"INVERT", "I"}});

// The operand that starts `text`, as its author saw it: up to a comma or space outside parentheses.
std::string_view intended_operand(std::string_view text) {
    return before_outer(text, [](std::string_view rest) { return rest.starts_with(',') || starts_with_space(rest); });
}

// Wait-Line, but not P1-1.
bool may_be_hyphenated_name(std::string_view operand) {
    std::string joined(operand);
    std::ranges::replace(joined, '-', '_');
    return leading_name(operand).size() > 3 && leading_name(joined) == joined;
}

bool is_whole_expression(const ParseState& state, std::string_view text) {
    Diagnostics found;
    return parse_expression(text, state.file, state.rules, found) && found.empty();
}

Diagnostic explain_missing_parentheses(const ParseState& state, std::string_view operand, std::string_view leftover) {
    const std::string expression = with_plain_operators(state, operand);
    const bool is_sure = !may_be_hyphenated_name(operand) && is_whole_expression(state, expression);
    const auto fix = is_sure ? std::optional(Fix{state.span(operand), '(' + expression + ')'}) : std::nullopt;
    std::string plain = for_message(expression);
    std::optional<Diagnostic> sign = explain_character(state, leftover);
    if (!sign && (leftover.starts_with("**") || leftover.starts_with(state.indirection_sign()))) {
        sign = explain_foreign_operator(state, leftover);
    }
    if (sign) {
        if (leftover.starts_with("**")) {
            sign->help = "^ gives a power";
        } else if (leftover.starts_with(state.indirection_sign())) {
            sign->help = fmt::format("{} multiplies", state.multiplication_sign());
        }
        sign->code = Code::missing_parentheses;  // the right sign alone would not be enough
        sign->help += fmt::format(", and an expression in an operand needs parentheses: write ({})", plain);
        return with_fix(std::move(*sign), fix);
    }
    std::string help = fmt::format("write ({})", plain);
    if (may_be_hyphenated_name(operand)) {
        std::ranges::replace(plain, '-', '_');
        help += " or, if it is one name, " + plain;
    }
    return with_fix(state.error(Code::missing_parentheses, operand, "an expression in an operand needs parentheses",
                                std::move(help)),
                    fix);
}

// `choose` is closest_word or surely_meant_word.
std::optional<std::string> likely_operator_word(const std::vector<std::string>& words, std::string_view field,
                                                decltype(closest_word)& choose) {
    if (field.size() > 2 && field.starts_with('\'') && field.ends_with('\'')) {
        field = field.substr(1, field.size() - 2);
    }
    const std::string written = to_upper(field);
    const std::string_view meant = replacement_for(written, foreign_comparisons).value_or(written);
    if (std::find(words.begin(), words.end(), meant) != words.end()) {
        return std::string(meant);
    }
    return choose(written, {words.begin(), words.end()});
}

std::string help_for_operator_word(const std::vector<std::string>& words, std::string_view field) {
    const std::string letters = to_upper(field.substr(0, field.find_first_of("0123456789")));
    if (letters.size() < field.size() && std::find(words.begin(), words.end(), letters) != words.end()) {
        return fmt::format("if {} is the operator word, put a space after it", letters);
    }
    const auto likely = likely_operator_word(words, field, closest_word);
    return likely ? fmt::format("did you mean {}?", *likely) : "it goes between the block's name and the first operand";
}

}  // namespace

std::optional<std::string_view> operator_word_for(std::string_view sign) {
    return replacement_for(sign, foreign_comparisons);
}

Diagnostic explain_missing_operator(const ParseState& state, std::string_view text) {
    const std::vector<std::string>& words = state.shape->operator_words;
    const std::string_view field = leading_field(text);
    const std::string_view name = leading_name(text);
    if (!find_undecodable(field).empty()) {
        return explain_undecodable(state, find_undecodable(field));
    }
    if (auto diagnostic = find_pasted_character(state, field)) {
        return std::move(*diagnostic);
    }
    if (after(name, text).starts_with(',') && std::find(words.begin(), words.end(), to_upper(name)) != words.end()) {
        return state.fixed(state.error(after(name, text).substr(0, 1), "a comma cannot follow the operator word",
                                       fmt::format("put a space between {} and the first operand", to_upper(name))),
                           starts_with_space(after(name, text).substr(1)) ? "" : " ");
    }
    return state.fixed(
        state.error(field, fmt::format("expected an operator word here, one of {}", fmt::join(words, ", ")),
                    help_for_operator_word(words, field)),
        likely_operator_word(words, field, surely_meant_word));
}

Diagnostic explain_leftover(const ParseState& state, Span last_operand) {
    const std::string_view operand = intended_operand(state.text.substr(last_operand.begin));
    const std::string_view text = after_spaces(state.text.substr(last_operand.end));
    const bool needs_parentheses = !state.shape->bare_expression && text.data() < operand.data() + operand.size();
    if (needs_parentheses && is_typeset_operator(text)) {
        return explain_missing_parentheses(state, operand, text);
    }
    if (auto diagnostic = explain_character(state, text)) {
        return std::move(*diagnostic);
    }
    if (starts_with_any(text, ")]")) {
        return state.error(text.substr(0, 1),
                           fmt::format("this {} has no matching {}", text.front(), text.front() == ')' ? '(' : '['),
                           "remove it, or add the missing one");
    }
    if (text.starts_with(',')) {
        return state.error(text.substr(0, 1), "this command takes one expression, with no comma after it",
                           at_decimal_comma(state, text) ? std::string(decimal_point_help)
                                                         : "join the values with operators, as in Total+1");
    }
    if (text.starts_with("//") || text.starts_with("/*")) {
        return state.fixed(
            state.error(text.substr(0, 2), "this does not start a comment here", "start the comment with ;"), ";");
    }
    if (needs_parentheses && starts_with_operator(text)) {
        return explain_missing_parentheses(state, operand, text);
    }
    if (auto diagnostic = explain_foreign_operator(state, text)) {
        return std::move(*diagnostic);
    }
    if (!leading_digits(operand).empty() && !leading_name(text).empty()) {
        return state.error(operand, fmt::format("{} is neither a number nor a name", for_message(operand)),
                           "a name starts with a letter, and a number has no unit");
    }
    return state.error(leading_token(text), fmt::format("unexpected {} in an operand", describe(text)),
                       "operands are separated by commas, and a name has only letters, digits and _");
}

// ---- The x,y pairs of a FUNCTION

namespace {

constexpr std::string_view pairs_help =
    "pairs are written as in 0,0/0.5,10/1,20, and an expression among them needs parentheses";

// The 4 of D4.
std::optional<std::uint64_t> declared_point_count(const ast::Operand& operand) {
    const auto* word = operand.value ? std::get_if<ast::Word>(&operand.value->node) : nullptr;
    if (word == nullptr || !starts_with_any(word->text, "CDELMPS")) {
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

Diagnostic explain_lone_x(const ParseState& state, std::string_view text) {
    if (auto diagnostic = explain_character(state, text)) {
        return std::move(*diagnostic);
    }
    return state.error(Code::function_points, leading_token(text),
                       fmt::format("expected a comma between x and y, but found {}", describe(text)),
                       std::string(pairs_help));
}

Diagnostic explain_after_point(const ParseState& state, std::string_view text) {
    const std::string_view next = after_spaces(text);
    if (auto diagnostic = explain_character(state, next)) {
        return std::move(*diagnostic);
    }
    if (at_decimal_comma(state, next)) {
        return state.error(Code::function_points, next.substr(0, 1), "this x,y pair has a second comma",
                           fmt::format("{}, and put / between pairs", decimal_point_help));
    }
    return state.error(Code::function_points, leading_token(next),
                       fmt::format("expected / after an x,y pair, but found {}", describe(next)),
                       std::string(pairs_help));
}

std::optional<Diagnostic> check_point_count(const ParseState& state, const ast::Statement& function) {
    const bool has_operand = function.operands.size() >= 2;
    const Span span = has_operand ? function.operands[1].span : function.span;
    const std::string_view written = state.text.substr(span.begin, span.end - span.begin);
    const auto declared = has_operand ? declared_point_count(function.operands[1]) : std::nullopt;
    if (!declared) {
        return state.error(Code::function_points, written,
                           "operand B must give the function's type and its number of points",
                           "write one of the Latin letters C, D, E, L, M, P and S and then the number, as in RN1,D4");
    }
    const std::size_t found = function.points.size();
    if (found == *declared) {
        return {};
    }
    return state.error(Code::function_points, written,
                       fmt::format("{} needs {}, but {} {}", to_upper(written), count_of_pairs(*declared), found,
                                   found == 1 ? "follows" : "follow"),
                       found == 0 ? "put the pairs on the next line, as in 0,0/0.5,10/1,20"
                                  : fmt::format("correct the pairs, or write {}{}", to_upper(written).front(), found));
}

}  // namespace simrun::parser::syntax
