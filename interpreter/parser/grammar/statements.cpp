#include "parser/grammar/statements.hpp"

#include "parser/errors/mistakes.hpp"
#include "parser/errors/operand_mistakes.hpp"
#include "parser/errors/point_mistakes.hpp"
#include "parser/grammar/expressions.hpp"

namespace simrun::parser::syntax {
namespace {

using ast::Operand;
using ast::Point;
using ast::Statement;

bool at_operator_word(const Reading& reading, std::string_view text) {
    return starts_with_operator_word(*reading.shape, text);
}

bool needs_no_operator(const Reading& reading, std::string_view /*text*/) {
    return !reading.shape->operator_required;
}

bool takes_bare_expression(const Reading& reading, std::string_view /*text*/) {
    return reading.shape->bare_expression;
}

bool at_list(const Reading& reading, std::string_view text) {
    if (!reading.shape->takes_lists || !text.starts_with('(')) {
        return false;
    }
    const std::string_view inside = after_blanks(text.substr(1));
    return !leading_name(inside).empty() && after_blanks(after(leading_name(inside), inside)).starts_with(',');
}

bool takes_defaults(const Reading& reading, std::string_view /*text*/) {
    return reading.shape->takes_defaults;
}

// Text that was clearly meant to go on with a bare expression must not pass for a comment.
bool continues_expression(const Reading& reading, std::string_view text) {
    const std::string_view word = leading_name(text);
    const bool typeset_operator =
        is_typeset_operator(text) &&
        starts_with_any(after_blanks(after(first_character(text).bytes, text)), "0123456789(");
    return reading.shape->bare_expression &&
           (starts_with_any(text, ",*#'%]") || word == "AND" || word == "OR" || typeset_operator);
}

bool at_trailing_words(const Reading& reading, std::string_view text) {
    const std::string_view words = after_blanks(text);
    return starts_with_blank(text) && !words.starts_with(')') && !continues_expression(reading, words);
}

bool at_comment_after_points(const Reading& /*reading*/, std::string_view text) {
    return at_statement_end(after_blanks(text)) ||
           (starts_with_blank(text) && !starts_with_any(after_blanks(text), "0123456789.,+-()"));
}

constexpr auto as_verb = [](const auto& context) {
    Reading& reading = reading_of(context);
    reading.shape = reading.find_verb(x3::_attr(context).text);
    x3::_pass(context) = reading.shape != nullptr;
    x3::_val(context).verb = std::move(x3::_attr(context));
};

void take_trailing_words(const Reading& reading, std::string_view text, Statement& statement) {
    statement.trailing_words = reading.span(without_trailing_blanks(text));
}

constexpr auto reject_leftover = [](const auto& context) {
    const Reading& reading = reading_of(context);
    throw SyntaxError{explain_leftover(reading, x3::_val(context).operands.back().span)};
};

constexpr x3::rule<struct OperandId, Operand> operand = "an operand";
constexpr x3::rule<struct BareOperandId, Operand> bare_operand = "an expression";
constexpr x3::rule<struct StatementId, Statement> statement = "a block or command";
constexpr x3::rule<struct BareExpressionId, Statement> bare_expression = "an expression";
constexpr x3::rule<struct PointId, Point> point = "an x,y pair";
constexpr x3::rule<struct PointsId, Statement> points = "x,y pairs";

constexpr auto omitted = &x3::lit(',') | statement_end;
constexpr auto suffix_end =
    omitted | when([](const Reading&, std::string_view text) { return starts_with_blank(text); });
constexpr auto suffix =
    ('+' >> suffix_end)[set(&Operand::suffix, '+')] | ('-' >> suffix_end)[set(&Operand::suffix, '-')];

constexpr auto listed_name = blanks >> x3::expect[name[onto(&Operand::list)]] >> blanks;
constexpr auto name_list = when(at_list) >> '(' >> listed_name >>
                           *(',' >> listed_name) >> x3::expect[sign("a comma or )", ')')];
constexpr auto fallback = when(takes_defaults) >> '=' >> x3::expect[term[into(&Operand::fallback)]];
constexpr auto operand_def = spanned[omitted | name_list | (term[into(&Operand::value)] >> -suffix >> -fallback)];
constexpr auto bare_operand_def = spanned[statement_end | spaced(Spacing::blanks)[expression[into(&Operand::value)]]];

constexpr auto label = when(starts_with_label) >> name[into(&Statement::label)] >> blanks;
constexpr auto verb = name[as_verb] >> !x3::lit(':') >> blanks;
constexpr auto operator_word = (when(at_operator_word) >> name[into(&Statement::operator_word)] >> blanks) |
                               when(needs_no_operator) | reject(explain_missing_operator);

constexpr auto next_operand = x3::expect[operand[onto(&Statement::operands)]];
constexpr auto operands = (when(takes_bare_expression) > bare_operand[onto(&Statement::operands)]) |
                          (next_operand >> *(blanks >> ',' >> blanks >> next_operand));

constexpr auto trailing_words = when(at_trailing_words) >> blanks >>
                                matched_text(take_trailing_words)[+(~x3::lit(';') - '\n')];
constexpr auto ending = (blanks >> statement_end) | trailing_words | x3::eps[reject_leftover];

constexpr auto statement_def = -label >> verb >> operator_word >> operands >> ending;
constexpr auto bare_expression_def = operands >> ending;

constexpr auto slash = blanks >> '/' >> blanks;
constexpr auto point_def = term[into(&Point::x)] >> blanks >> (x3::lit(',') | reject(explain_lone_x)) >> blanks
                           >> x3::expect[term[into(&Point::y)]];
constexpr auto next_point = statement_end | x3::expect[point[onto(&Statement::points)]];
constexpr auto points_def = -slash >> next_point >> *(slash >> next_point) >>
                            (when(at_comment_after_points) | reject(explain_after_point));

BOOST_SPIRIT_DEFINE(operand, bare_operand, statement, bare_expression, point, points)

Span span_from_verb(const Statement& result) {
    const Span head = result.operator_word ? result.operator_word->span : result.verb.span;
    const Span last = result.operands.empty() ? head : result.operands.back().span;
    return {last.file, result.verb.span.begin, last.end};
}

}  // namespace

bool read_statement(Reading& reading, std::string_view content, Statement& result) {
    if (!read(statement, reading, Spacing::none, content, result)) {
        return false;
    }
    for (Operand& each : result.operands) {
        if (!each.list.empty()) {
            each.value = {each.list.front(), each.span};
        }
    }
    while (!result.operands.empty() && !result.operands.back().value) {
        result.operands.pop_back();
    }
    result.span = span_from_verb(result);
    return true;
}

void read_bare_expression(Reading& reading, std::string_view content, Statement& result) {
    read(bare_expression, reading, Spacing::none, content, result);
    result.span = span_from_verb(result);
}

void read_points(Reading& reading, std::string_view content, Statement& function) {
    read(points, reading, Spacing::none, content, function);
}

}  // namespace simrun::parser::syntax
