// Operands that are written as in a textbook or in another language: 10±2, Lost+1, Q1>5. Parentheses would make most of
// them valid, but with another meaning. So each gets a message that shows how to write it in GPSS.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <string>
#include <utility>
#include <vector>

#include "parser/errors/errors.hpp"
#include "parser/scanner.hpp"
#include "source/number.hpp"
#include "source/text.hpp"

namespace simrun::parser::syntax {
namespace {

using Pieces = std::vector<std::string>;

// The operands as their author saw them, with no spaces beside signs and commas.
struct WrittenOperands {
    std::string_view text;  // in the line
    Pieces pieces;
};

// The byte B1 is ± in every Windows code page.
std::string_view leading_plus_minus(std::string_view text) {
    for (const std::string_view sign : {"±", "+/-", "+\\-", "+-", "-+", "\xB1"}) {
        if (text.starts_with(sign)) {
            return text.substr(0, sign.size());
        }
    }
    return text.substr(0, 0);
}

bool continues_operand(std::string_view text) {
    return starts_with_any(text, operator_signs) || text.starts_with(',') || is_typeset_operator(text) ||
           !leading_plus_minus(text).empty();
}

std::string_view last_character(std::string_view text) {
    while (first_character(text).bytes != text) {
        text = after(first_character(text).bytes, text);
    }
    return text;
}

// Words that stand for a sign.
constexpr auto range_words = std::to_array<Replacement>({{"TO", ".."}, {"ДО", ".."}, {"до", ".."}, {"~", ".."}});
constexpr auto logic_words = std::to_array<Replacement>({{"AND", "&"}, {"OR", "|"}, {"'AND'", "&"}, {"'OR'", "|"}});

// The sign for the word that starts `rest`, if that word joins two values in a statement with this verb.
std::optional<std::string_view> sign_for_word(std::string_view verb, std::string_view earlier, std::string_view rest) {
    const std::string_view word = leading_field(rest);
    const std::string_view next = after_spaces(after(word, rest));
    if (verb == "TEST") {
        return at_statement_end(next) ? std::nullopt : replacement_for(to_upper(word), logic_words);
    }
    const bool is_between_numbers = !leading_digits(next).empty() && !earlier.empty() &&
                                    earlier.find_first_not_of("0123456789.") == std::string_view::npos;
    return is_between_numbers ? replacement_for(to_upper(word), range_words) : std::nullopt;
}

WrittenOperands split_operands(const ParseState& state, std::string_view verb, std::string_view text) {
    std::string joined;
    std::string_view rest = text;
    std::string_view end = text;
    for (bool goes_on = true; goes_on;) {
        const std::string_view word = before_outer(rest, starts_with_space);
        joined += word;
        end = after(word, rest);
        rest = after_spaces(end);
        if (const auto sign = sign_for_word(verb, joined, rest)) {
            joined += *sign;
            rest = after_spaces(after(leading_field(rest), rest));
            continue;
        }
        goes_on = !at_statement_end(rest) && !rest.starts_with("//") &&
                  (continues_operand(last_character(word)) || continues_operand(rest));
    }
    const std::string plain = with_plain_operators(state, joined);
    WrittenOperands written{before(end, text), {}};
    for (std::string_view left = plain;; left.remove_prefix(1)) {
        const std::string_view piece = before_outer(left, [](std::string_view at) { return at.starts_with(','); });
        written.pieces.emplace_back(piece);
        left = after(piece, left);
        if (!left.starts_with(',')) {
            return written;
        }
    }
}

std::string_view trimmed(std::string_view text) {
    return without_trailing_spaces(after_spaces(text));
}

// The text before the first operator outside parentheses. A leading +, - or * does not count as an operator.
std::string_view first_term(std::string_view text) {
    const std::size_t start = starts_with_any(text, "+-*") ? 1 : 0;
    const auto at_operator = [](std::string_view at) { return starts_with_any(at, operator_signs); };
    return as_finite_number(text) ? text : text.substr(0, start + before_outer(text.substr(start), at_operator).size());
}

std::string_view without_parentheses(std::string_view value) {
    const bool is_parenthesized = value.starts_with('(') && value.ends_with(')') && first_term(value) == value;
    return is_parenthesized ? value.substr(1, value.size() - 2) : value;
}

std::string as_operand(std::string_view value) {
    return first_term(value) == value ? std::string(value) : fmt::format("({})", value);
}

std::string joined(const Pieces& pieces) {
    return for_message(fmt::to_string(fmt::join(pieces, ",")));
}

// Puts the pieces in place of the written operands.
Fix rewritten(const ParseState& state, const WrittenOperands& written, const Pieces& pieces) {
    return {state.span(written.text), fmt::to_string(fmt::join(pieces, ","))};
}

// ---- 10±2

struct Spread {
    std::string mean;
    std::string half_width;
};

std::string_view without_unit(std::string_view value) {
    const std::string_view number = value.substr(0, value.find_first_not_of("0123456789."));
    const std::string_view unit = trimmed(after(number, value));
    return !number.empty() && !as_finite_number(value) && leading_name(unit) == unit ? number : value;
}

std::optional<Spread> as_spread(const ParseState& state, std::string_view piece) {
    const std::string_view left =
        before_outer(piece, [](std::string_view at) { return !leading_plus_minus(at).empty(); });
    const std::string_view sign = leading_plus_minus(after(left, piece));
    const std::string_view mean = without_unit(trimmed(left));
    const std::string_view width = without_unit(trimmed(after(sign, piece)));
    if (sign.empty() || mean.empty() || width.empty()) {
        return {};
    }
    if (width.ends_with('%')) {
        return {{as_operand(mean), fmt::format("({}{}{}/100)", as_operand(mean), state.multiplication_sign(),
                                               width.substr(0, width.size() - 1))}};
    }
    // A bare function in operand B would multiply.
    return {{as_operand(mean), starts_with_spelling(width, "FN") ? fmt::format("({})", width) : as_operand(width)}};
}

// 8-12, 8~12 or 8..12. As a difference it would be a negative time.
std::optional<Spread> as_range(std::string_view piece) {
    const std::size_t gap = std::min(piece.find(".."), piece.find_first_of("-~"));
    if (gap == std::string_view::npos) {
        return {};
    }
    const auto low = as_finite_number(piece.substr(0, gap));
    const auto high = as_finite_number(without_unit(piece.substr(gap + (piece[gap] == '.' ? 2 : 1))));
    if (!low || !high || *low >= *high) {
        return {};
    }
    return {{fmt::format("{:.12g}", (*low + *high) / 2), fmt::format("{:.12g}", (*high - *low) / 2)}};
}

// 7,5±2,5 has two decimal commas.
Pieces with_decimal_points(const ParseState& state, Pieces pieces) {
    const auto is_whole = [](std::string_view text) { return !text.empty() && leading_digits(text) == text; };
    const auto join_first_two = [&pieces] {
        pieces[0] += '.' + pieces[1];
        pieces.erase(pieces.begin() + 1);
    };
    if (pieces.size() > 1 && is_whole(pieces[0])) {
        if (const auto spread = as_spread(state, pieces[1]); spread && is_whole(spread->mean)) {
            join_first_two();
        }
    }
    if (pieces.size() == 2 && is_whole(pieces[1])) {
        if (const auto spread = as_spread(state, pieces[0]); spread && is_whole(spread->half_width)) {
            join_first_two();
        }
    }
    return pieces;
}

std::optional<Diagnostic> explain_time(const ParseState& state, const ast::Statement& statement,
                                       const WrittenOperands& written) {
    if (!statement.damaged && statement.operands.size() > 1 && statement.operands[1].value) {
        return {};  // it has its spread, and any further words are a comment
    }
    Pieces pieces = with_decimal_points(state, written.pieces);
    if (pieces.size() > 1 && !leading_plus_minus(pieces[1]).empty()) {
        pieces[0] += pieces[1];
        pieces[1].clear();
    }
    const std::string first(without_parentheses(pieces.front()));
    const bool is_valid = !statement.damaged && !statement.trailing_words;
    auto spread = as_spread(state, first);
    spread = spread ? spread : as_range(first);
    if (!spread) {
        return {};
    }
    // The writer of 10±2,,,5 may or may not have left operand B empty for the spread.
    if (pieces.size() < 2 || !pieces[1].empty()) {
        pieces.insert(pieces.begin() + 1, "");
    }
    pieces[0] = spread->mean;
    pieces[1] = spread->half_width;
    const std::string help = fmt::format("for {} ± {}, write {}", for_message(spread->mean),
                                         for_message(spread->half_width), joined(pieces));
    return is_valid ? state.warning(Code::foreign_notation, written.text,
                                    "this is a subtraction, not a mean and its spread", help)
                    : with_fix(state.error(Code::foreign_notation, written.text,
                                           "a mean and its spread are two operands", help),
                               rewritten(state, written, pieces));
}

std::string as_uniform(const Spread& spread) {
    return fmt::format("(Uniform(1,{0}-{1},{0}+{1}))", spread.mean, spread.half_width);
}

// EQU and INITIAL would draw once, for the whole run.
std::string help_for_random_value(const ast::Statement& statement, const Spread& spread, const Pieces& corrected) {
    const std::string& verb = statement.verb.text;
    if (verb != "EQU" && verb != "INITIAL") {
        return "for a random value in that range, write " + joined(corrected);
    }
    const std::string target = statement.label ? statement.label->text : corrected.front();
    const std::string_view named = leading_name(std::string_view(target).substr(target.find('$') + 1));
    const std::string name = for_message(statement.label || target.find('$') != std::string::npos ? named : "Amount");
    return fmt::format(
        "{0} gives one value for the whole run; for a new one at each use, write {1} VARIABLE {2} and use V${1}, or "
        "put {3} in the GENERATE or ADVANCE",
        verb, name, for_message(as_uniform(spread)), joined({spread.mean, spread.half_width}));
}

// Only GENERATE and ADVANCE have an operand for a spread.
std::optional<Diagnostic> explain_random_value(const ParseState& state, const ast::Statement& statement,
                                               const WrittenOperands& written) {
    Pieces pieces = written.pieces;
    for (std::string& piece : pieces) {
        const auto spread = as_spread(state, without_parentheses(piece));
        // Where it is valid, X+-2 may be meant as a sum. But 10+-2 is surely not meant as 8.
        if (spread && (statement.damaged || (as_finite_number(spread->mean) && as_finite_number(spread->half_width)))) {
            piece = as_uniform(*spread);
            return Diagnostic{Code::foreign_notation, statement.damaged ? Severity::error : Severity::warning,
                              state.span(written.text), "only GENERATE and ADVANCE take a spread",
                              help_for_random_value(statement, *spread, pieces)};
        }
    }
    return {};
}

// ---- Lost+1

struct StoringBlock {
    std::string_view verb;
    std::string_view sna_class;
    std::size_t operands;
};

constexpr std::array storing_blocks{StoringBlock{"SAVEVALUE", "X", 2}, StoringBlock{"ASSIGN", "P", 2},
                                    StoringBlock{"MSAVEVALUE", "MX", 4}};

// Lost for X$Lost, and 1 for P1.
std::string_view entity_in(const StoringBlock& store, std::string_view target) {
    if (!starts_with_spelling(target, store.sna_class)) {
        return target;
    }
    const std::string_view rest = target.substr(store.sna_class.size());
    if (rest.starts_with('$')) {
        return rest.substr(1);
    }
    return !rest.empty() && leading_digits(rest) == rest ? rest : target;
}

// The operands that name what is changed. A cell may be written Grid(1,2) or Grid[1,2].
Pieces target_in(const StoringBlock& store, Pieces pieces) {
    const std::string first = pieces.front();
    const std::size_t bracket =
        store.operands == 4 && pieces.size() == 1 ? first.find_first_of("([") : std::string::npos;
    pieces.front() = entity_in(store, std::string_view(first).substr(0, bracket));
    if (bracket != std::string::npos) {
        pieces.push_back(first.substr(bracket + 1, first.size() - bracket - 2));
    } else if (pieces.size() + 1 < store.operands) {
        pieces = {pieces.front(), "row", "column"};
    }
    return pieces;
}

// `change` is what follows the target: +1, -=2, ++, =5, =Lost+1 or #2.
std::optional<Pieces> rewrite_change(const StoringBlock& store, Pieces target, std::string_view change) {
    if (change.starts_with('=')) {
        change.remove_prefix(1);
        const std::string_view term = first_term(change);
        if (term == change || to_upper(entity_in(store, term)) != to_upper(target.front())) {
            target.push_back(as_operand(change));
            return change.empty() ? std::nullopt : std::optional(target);
        }
        change = after(term, change);
    }
    if (change.starts_with("+-") || change.starts_with("-+")) {
        return rewrite_change(store, std::move(target), fmt::format("-{}", change.substr(2)));
    }
    const char sign = change.front();
    const bool is_compound = change.substr(1).starts_with('=');
    const std::string_view amount = change == "++" || change == "--" ? "1" : change.substr(is_compound ? 2 : 1);
    const bool is_sum = before_outer(amount, [](std::string_view at) { return starts_with_any(at, "+-"); }) != amount;
    if (amount.empty() || !starts_with_any(change, "+-#*/")) {
        return {};
    }
    if (sign == '+' || (sign == '-' && (is_compound || !is_sum || as_finite_number(amount)))) {
        target.front() += sign;
        target.push_back(as_operand(amount));
        return target;
    }
    const std::string cell = fmt::to_string(fmt::join(target.begin() + 1, target.end(), ","));
    target.push_back(fmt::format("({}{}{}{}{}{})", store.sna_class, leading_digits(target.front()).empty() ? "$" : "",
                                 target.front(), cell.empty() ? "" : "(" + cell + ")", sign,
                                 is_compound ? as_operand(amount) : std::string(amount)));
    return target;
}

// The comma before the value is missing.
std::optional<Pieces> rewrite_short_store(const StoringBlock& store, Pieces pieces) {
    const std::string first = pieces.front();
    if (const std::string_view name = first_term(first); pieces.size() == 3 && name.size() + 1 < first.size()) {
        pieces.front() = fmt::format("{}{},{}", name, first[name.size()], as_operand(first.substr(name.size() + 1)));
        return starts_with_any(after(name, first), "+-") ? std::optional(pieces) : std::nullopt;
    }
    const std::string last = pieces.back();
    const std::string_view term = first_term(last);
    if (term.empty() || term == last) {
        return {};
    }
    pieces.back() = term;
    return rewrite_change(store, target_in(store, std::move(pieces)), after(term, last));
}

// All operands are there, but the sign stands in the wrong place: Lost +,1 or Lost,1+ or Lost,Lost+1.
std::optional<Pieces> rewrite_full_store(const StoringBlock& store, const ast::Statement& statement, Pieces pieces) {
    const std::string value = pieces.back();
    const std::string_view term = first_term(value);
    const std::string_view change = after(term, value);
    if (pieces.front().ends_with('+') || pieces.front().ends_with('-')) {
        return !statement.damaged && statement.operands.size() < store.operands ? std::optional(pieces) : std::nullopt;
    }
    pieces.pop_back();
    if (change == "+" || change == "-") {
        return rewrite_change(store, std::move(pieces), fmt::format("{}{}", change, term));
    }
    if (statement.damaged && !change.empty() && !leading_name(term).empty() &&
        to_upper(term) == to_upper(pieces.front())) {
        return rewrite_change(store, target_in(store, std::move(pieces)), change);
    }
    return {};
}

std::optional<Diagnostic> explain_store(const ParseState& state, const StoringBlock& store,
                                        const ast::Statement& statement, const WrittenOperands& written) {
    Pieces pieces = written.pieces;
    if (pieces.size() > store.operands) {
        return {};
    }
    auto meant = pieces.size() < store.operands ? rewrite_short_store(store, pieces)
                                                : rewrite_full_store(store, statement, pieces);
    if (meant) {
        const auto spread = as_spread(state, without_parentheses(meant->back()));
        if (spread && (as_finite_number(spread->mean) || meant->back().find("+-") == std::string::npos)) {
            meant->back() = as_uniform(*spread);
        }
        const Diagnostic diagnostic =
            state.error(Code::foreign_notation, written.text,
                        fmt::format("{} takes the value after a comma, and a + or - straight after the {}", store.verb,
                                    store.sna_class == "P" ? "parameter" : "name"),
                        "write " + joined(*meant));
        // The row and column of a matrix may be missing.
        return store.operands == 2 ? with_fix(diagnostic, rewritten(state, written, *meant)) : diagnostic;
    }
    if (statement.damaged || statement.operands.size() != store.operands || statement.operands.front().suffix != 0 ||
        !pieces.back().starts_with('+')) {
        return {};
    }
    pieces.front() += '+';
    pieces.back().erase(0, 1);
    return state.warning(Code::foreign_notation, written.text, "this replaces the value, and does not add to it",
                         fmt::format("to add, write {}; to replace, leave out the +", joined(pieces)));
}

// Lost,X$Lost+-1 is a sum.
bool adds_to_itself(const StoringBlock& store, const Pieces& pieces) {
    const std::string_view value = without_parentheses(pieces.back());
    const std::string_view term = first_term(value);
    return !leading_name(term).empty() && after(term, value).starts_with("+-") &&
           to_upper(entity_in(store, term)) == to_upper(entity_in(store, pieces.front()));
}

// ---- TEST Q1>5

constexpr std::string_view comparison_signs = "<>=!";

std::string_view before_comparison(std::string_view text) {
    return before_outer(text, [](std::string_view at) { return starts_with_any(at, comparison_signs); });
}

std::string_view before_and_or(std::string_view text) {
    return before_outer(text, [](std::string_view at) { return starts_with_any(at, "&|"); });
}

std::string_view leading_run(std::string_view text, std::string_view signs) {
    return text.substr(0, text.find_first_not_of(signs));
}

// Each comparison in its own parentheses. 1<P1<5 is two.
std::optional<std::string> parenthesized_comparisons(std::string_view text) {
    Pieces comparisons;
    std::string_view left = before_comparison(text);
    for (text = after(left, text); !text.empty(); text = after(left, text)) {
        const std::string_view sign = leading_run(text, comparison_signs);
        const std::string_view right = before_comparison(after(sign, text));
        const auto word = operator_word_for(sign);
        if (!word || left.empty() || right.empty()) {
            return {};
        }
        const bool is_valid = sign == "<" || sign == ">" || sign == "=" || sign == "<=" || sign == ">=" || sign == "!=";
        comparisons.push_back(
            fmt::format("({}{}{})", left, is_valid ? std::string(sign) : fmt::format("'{}'", *word), right));
        left = right;
    }
    if (comparisons.empty()) {
        return left.empty() ? std::nullopt : std::optional(as_operand(left));
    }
    return fmt::to_string(fmt::join(comparisons, "&"));
}

// Q1<5&Q2<3, as an expression that is 1 or 0.
std::optional<std::string> as_condition(std::string_view text) {
    std::string condition;
    while (!text.empty()) {
        const std::string_view part = before_and_or(text);
        const std::string_view sign = leading_run(after(part, text), "&|");
        const auto comparisons = parenthesized_comparisons(part);
        if (!comparisons) {
            return {};
        }
        condition += *comparisons;
        condition += sign.substr(0, 1);
        text = after(sign, text);
    }
    return as_operand(condition);
}

std::optional<Diagnostic> explain_comparison(const ParseState& state, const ast::Statement& test,
                                             const WrittenOperands& written) {
    Pieces pieces = written.pieces;
    std::string first = pieces.front();
    for (const auto& [word, sign] : logic_words) {
        if (word.starts_with('\'')) {
            boost::algorithm::ireplace_all(first, word, sign);
        }
    }
    const std::string_view left = before_comparison(first);
    const std::string_view rest = after(left, first);
    const std::string_view sign = leading_run(rest, comparison_signs);
    const std::string_view right = after(sign, rest);
    const auto word = operator_word_for(sign);
    // With an operator word and a number in B, the comparison is a value that is itself compared.
    const bool is_compared =
        test.operator_word && pieces.size() > 1 && (pieces.size() > 2 || as_finite_number(pieces[1]));
    if (is_compared || left.ends_with('/')) {
        return {};
    }
    if (before_and_or(first) != first || before_comparison(right) != right) {
        const auto condition = as_condition(first);
        if (!condition) {
            return {};
        }
        pieces.front() = *condition + ",1";
        return state.error(Code::foreign_notation, written.text,
                           "TEST makes one comparison, so several must be joined in an expression",
                           fmt::format("write TEST E {}", as_valid_utf8(fmt::to_string(fmt::join(pieces, ",")))));
    }
    if (left.empty() || !word || right.empty()) {
        return {};
    }
    pieces.front() = as_operand(left) + ',' + as_operand(right);
    const Diagnostic diagnostic = state.error(Code::foreign_notation, written.text,
                                              "TEST needs an operator word, such as GE, before the two values",
                                              fmt::format("write TEST {} {}", *word, joined(pieces)));
    pieces.front() = fmt::format("{} {}", *word, pieces.front());
    return test.operator_word ? diagnostic : with_fix(diagnostic, rewritten(state, written, pieces));
}

}  // namespace

std::optional<Diagnostic> find_foreign_notation(const ParseState& state, const ast::Statement& statement,
                                                std::string_view line) {
    const std::string& verb = statement.verb.text;
    const auto store = std::ranges::find(storing_blocks, verb, &StoringBlock::verb);
    const bool is_time = verb == "GENERATE" || verb == "ADVANCE";
    if (!statement.damaged && !is_time && store == storing_blocks.end() && line.find("+-") == std::string_view::npos) {
        return {};
    }
    const Span head = statement.operator_word ? statement.operator_word->span : statement.verb.span;
    const WrittenOperands written =
        split_operands(state, verb, after_spaces(line.substr(head.end - state.span(line).begin)));
    if (is_time) {
        return explain_time(state, statement, written);
    }
    if (store != storing_blocks.end()) {
        auto diagnostic = explain_store(state, *store, statement, written);
        if (diagnostic || written.pieces.size() < store->operands || adds_to_itself(*store, written.pieces)) {
            return diagnostic;
        }
    }
    if (auto diagnostic = explain_random_value(state, statement, written)) {
        return diagnostic;
    }
    return verb == "TEST" && statement.damaged ? explain_comparison(state, statement, written) : std::nullopt;
}

}  // namespace simrun::parser::syntax
