#include "parser/grammar/expressions.hpp"

#include <array>

namespace simrun::parser::syntax {
namespace {

using ast::BinaryOperator;
using ast::UnaryOperator;

constexpr auto unary_spellings = std::to_array<Spelling<UnaryOperator>>({
    {"-", UnaryOperator::minus},
    {"+", UnaryOperator::plus},
    {"~", UnaryOperator::logical_not},
    {"'NOT'", UnaryOperator::logical_not},
});

// A spelling comes before any other that it starts with.
constexpr auto binary_spellings = std::to_array<Spelling<BinaryOperator>>({
    {"+", BinaryOperator::add},           {"-", BinaryOperator::subtract},     {"#", BinaryOperator::multiply},
    {"/=", BinaryOperator::not_equal},    {"/", BinaryOperator::divide},       {"\\", BinaryOperator::integer_divide},
    {"@", BinaryOperator::remainder},     {"^", BinaryOperator::power},        {"<>", BinaryOperator::not_equal},
    {"<=", BinaryOperator::less_equal},   {"<", BinaryOperator::less},         {">=", BinaryOperator::greater_equal},
    {">", BinaryOperator::greater},       {"=", BinaryOperator::equal},        {"!=", BinaryOperator::not_equal},
    {"&", BinaryOperator::logical_and},   {"|", BinaryOperator::logical_or},   {"'L'", BinaryOperator::less},
    {"'LE'", BinaryOperator::less_equal}, {"'G'", BinaryOperator::greater},    {"'GE'", BinaryOperator::greater_equal},
    {"'E'", BinaryOperator::equal},       {"'NE'", BinaryOperator::not_equal}, {"'AND'", BinaryOperator::logical_and},
    {"'OR'", BinaryOperator::logical_or},
});

// Anything else before a *, as in Rate*2 or P1*2, is an attempt to multiply.
bool could_be_sna_class(const Reading& /*reading*/, std::string_view text) {
    constexpr std::size_t longest_class = 2;
    const std::string_view word = leading_name(text);
    return word.empty() || (word.size() <= longest_class && !is_digit(word.back()));
}

// Other languages' comments, which can follow a bare expression like any other words.
bool at_slash_comment(const Reading& /*reading*/, std::string_view text) {
    return text.starts_with("//") || text.starts_with("/* ");
}

// A term is never a chain itself, so a node that is not one yet is the first term.
constexpr auto extend_chain = [](const auto& context) {
    ast::Expression& whole = x3::_val(context);
    if (!std::holds_alternative<ast::Chain>(whole.node)) {
        ast::Chain chain;
        chain.terms.push_back(std::move(whole));
        whole = {std::move(chain), {}};
    }
    std::get<ast::Chain>(whole.node).operators.push_back(x3::_attr(context));
};

constexpr auto onto_chain = [](const auto& context) {
    std::get<ast::Chain>(x3::_val(context).node).terms.push_back(std::move(x3::_attr(context)));
};

// A sign before a number becomes part of it. That is safe because signs bind tighter than any operator.
constexpr auto as_signed = [](const auto& context) {
    ast::Unary& unary = x3::_attr(context);
    const auto* literal = std::get_if<ast::Number>(&unary.operand.front().node);
    if (literal == nullptr || unary.op == UnaryOperator::logical_not) {
        x3::_val(context).node = std::move(unary);
    } else {
        const double value = unary.op == UnaryOperator::minus ? -literal->value : literal->value;
        x3::_val(context).node = ast::Number{value, literal->whole};
    }
};

constexpr x3::rule<struct SnaId, ast::Sna> sna = "an SNA";
constexpr x3::rule<struct CallId, ast::Call> call = "a call";
constexpr x3::rule<struct CellId, ast::Cell> cell = "a matrix cell";
constexpr x3::rule<struct BracketedId, ast::Bracketed> bracketed = "an expression in brackets";
constexpr x3::rule<struct UnaryId, ast::Unary> unary = "a value with a sign";

constexpr OneOf<UnaryOperator> unary_operator{{}, unary_spellings};
constexpr OneOf<BinaryOperator> binary_operator{{}, binary_spellings};

constexpr auto sna_class = name[into(&ast::Sna::sna_class)];
constexpr auto entity_name = name[into(&ast::Sna::specifier)];
constexpr auto parameter =
    (parameter_number[into(&ast::Sna::specifier)] >> !x3::lit('.')) | (-x3::lit('$') >> entity_name);
constexpr auto direct = &(any_name >> '$') >> sna_class >> ('$' > entity_name);
constexpr auto indirect = &(-any_name >> indirection_sign) >> when(could_be_sna_class) >> -sna_class >> indirection_sign
                          >> parameter >> x3::eps[set(&ast::Sna::indirect, true)];

constexpr auto sna_def =
    spaced(Spacing::none)[direct | indirect] >> -in_brackets[list_of(expression, &ast::Sna::indices)];

constexpr auto call_def = &(any_name >> '(') >> name[into(&ast::Call::name)] >>
                          in_brackets[&x3::lit(')') | list_of(expression, &ast::Call::arguments)];

constexpr auto cell_def = &(any_name >> '[') >> name[into(&ast::Cell::matrix)] >>
                          in_square_brackets[list_of(expression, &ast::Cell::indices)];

constexpr auto bracketed_def = in_brackets[x3::expect[expression[onto(&ast::Bracketed::inner)]]];

constexpr auto unary_def =
    unary_operator[into(&ast::Unary::op)] >> nested[x3::expect[term[onto(&ast::Unary::operand)]]];

constexpr auto factor = number[as_node] | sna[as_node] | call[as_node] | cell[as_node] | name[as_node] |
                        bracketed[as_node] | string[as_node];

constexpr auto term_def = spanned[factor | unary[as_signed]];

constexpr auto expression_def =
    spanned[term[as_whole] >> *(!when(at_slash_comment) >> (binary_operator[extend_chain] > term[onto_chain]))];

BOOST_SPIRIT_DEFINE(sna, call, cell, bracketed, unary)

}  // namespace

BOOST_SPIRIT_DEFINE(expression, term)
BOOST_SPIRIT_INSTANTIATE(ExpressionRule, Iterator, Context)
BOOST_SPIRIT_INSTANTIATE(TermRule, Iterator, Context)

}  // namespace simrun::parser::syntax
