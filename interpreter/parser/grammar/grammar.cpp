// The grammar of GPSS and PLUS, as Spirit X3 rules. `a >> b` is a and then b. In `a > b`, it is an error if b does not
// follow a. `a | b` is either, `-a` is optional, `*a` repeats, and `&a` and `!a` only look ahead.
// It is one file because each file that includes X3 adds seconds to the build.
#include "parser/grammar/grammar.hpp"

#include <array>
#include <charconv>
#include <cstddef>
#include <system_error>
#include <utility>
#include <variant>

#include "parser/errors/errors.hpp"
#include "parser/grammar/combinators.hpp"
#include "parser/scanner.hpp"
#include "source/number.hpp"

namespace simrun::parser::syntax {
namespace {

// ---- Tokens

constexpr auto any_name = token("a name", [](const ParseState&, std::string_view text) { return leading_name(text); });

constexpr auto any_reference =
    token("a name", [](const ParseState&, std::string_view text) { return leading_reference(text); });

constexpr auto two_dots = token(
    "..", [](const ParseState&, std::string_view text) { return text.substr(0, text.starts_with("..") ? 2 : 0); });

constexpr auto digits = token("digits", [](const ParseState&, std::string_view text) { return leading_digits(text); });

constexpr auto spaces =
    -token("a space", [](const ParseState&, std::string_view text) { return before(after_spaces(text), text); });

constexpr auto indirection_sign = token("*", [](const ParseState& state, std::string_view text) {
    return text.substr(0, text.starts_with(state.indirection_sign()) ? 1 : 0);
});

constexpr auto statement_end = when([](const ParseState&, std::string_view text) { return at_statement_end(text); });

constexpr x3::rule<struct NameId, ast::Word> name = "a name";
constexpr x3::rule<struct ParameterNumberId, ast::Word> parameter_number = "a parameter number";
constexpr x3::rule<struct NumberId, ast::Number> number = "a number";
constexpr x3::rule<struct StringId, ast::String> string = "a string";

void take_word(const ParseState& state, std::string_view text, ast::Word& word) {
    word = state.word(text);
}

void take_number(const ParseState& state, std::string_view text, ast::Number& result) {
    if (read_double(text.data(), text.data() + text.size(), result.value).ec != std::errc()) {
        throw SyntaxError{state.error(text, "this number is out of range",
                                      "a number's absolute value must be between 1E-308 and 1E308")};
    }
    result.whole = leading_digits(text).size() == text.size();
}

void take_string(const ParseState& state, std::string_view text, ast::String& result) {
    if (const std::string_view byte = find_undecodable(text); !byte.empty()) {
        throw SyntaxError{explain_undecodable(state, byte)};
    }
    for (std::size_t index = 1; index + 1 < text.size(); index += text[index] == '"' ? 2 : 1) {
        result.text += text[index];
    }
}

constexpr auto mantissa = (digits >> -(!two_dots >> '.' >> -digits)) | ('.' >> digits);
constexpr auto exponent = (x3::lit('E') | 'e') >> -(x3::lit('+') | '-') >> digits;

// Two quotes in a row stand for one, so a string is one or more quoted pieces with nothing between them.
constexpr auto quoted_piece = '"' >> *(~x3::lit('"') - '\n') >> '"';
constexpr auto pieces = +quoted_piece >> !x3::lit('"');

constexpr auto name_def = matched_text(take_word)[any_name];
constexpr auto parameter_number_def = matched_text(take_word)[digits];
constexpr auto number_def = matched_text(take_number)[x3::lexeme[mantissa >> -exponent]];
constexpr auto string_def =
    matched_text(take_string)[&x3::lit('"') >> (x3::lexeme[pieces] | reject(explain_unclosed_string))];

BOOST_SPIRIT_DEFINE(name, parameter_number, number, string)

// ---- Expressions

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
bool could_be_sna_class(const ParseState& /*state*/, std::string_view text) {
    constexpr std::size_t longest_class = 2;
    const std::string_view word = leading_name(text);
    return word.empty() || (word.size() <= longest_class && !is_digit(word.back()));
}

// Other languages' comments, which can follow a bare expression like any other words.
bool at_slash_comment(const ParseState& /*state*/, std::string_view text) {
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

bool at_subscript(std::string_view text) {
    return !leading_subscript(text).empty();
}

bool at_inner_name(std::string_view text) {
    return text.starts_with('.') && !leading_name(text.substr(1)).empty();
}

bool at_counter(const ParseState& /*state*/, std::string_view text) {
    return !leading_name(text).empty() && after_name(text).starts_with('=') && has_range(text);
}

constexpr auto add_subscript = [](const auto& context) {
    x3::_val(context).text += "[]";
    x3::_val(context).subscripts.push_back(std::move(x3::_attr(context)));
};

constexpr auto add_inner_name = [](const auto& context) { x3::_val(context).text += '.' + x3::_attr(context).text; };

// Terms with operators between them.
constexpr x3::rule<struct ExpressionId, ast::Expression> expression = "an expression";

// A factor, with any signs before it.
constexpr x3::rule<struct TermId, ast::Expression> term = "a value";

// A name, with any subscripts: Part[K-1].Heat.
constexpr x3::rule<struct ReferenceId, ast::Word> reference = "a name";
constexpr x3::rule<struct SubscriptId, ast::Subscript> subscript = "an index";

constexpr x3::rule<struct SnaId, ast::Sna> sna = "an SNA";
constexpr x3::rule<struct CallId, ast::Call> call = "a call";
constexpr x3::rule<struct CellId, ast::Cell> cell = "a matrix cell";
constexpr x3::rule<struct ParenthesizedId, ast::Parenthesized> parenthesized = "an expression in parentheses";
constexpr x3::rule<struct UnaryId, ast::Unary> unary = "a value with a sign";

constexpr OneOf<UnaryOperator> unary_operator{{}, unary_spellings};
constexpr OneOf<BinaryOperator> binary_operator{{}, binary_spellings};

constexpr auto counter = when(at_counter) >> name[into(&ast::Subscript::counter)] >> '=';
constexpr auto bound = x3::expect[expression[onto(&ast::Subscript::bounds)]];
constexpr auto subscript_def = spanned[in_square_brackets[-counter >> bound >> -(two_dots >> bound)]];

constexpr auto inner_name = adjoining(at_inner_name) >> '.' >> name[add_inner_name];
constexpr auto reference_def =
    spanned[name[as_result] >> *(adjoining(at_subscript) >> subscript[add_subscript] >> -inner_name)];

constexpr auto sna_class = name[into(&ast::Sna::sna_class)];
constexpr auto entity_name = reference[into(&ast::Sna::specifier)];
constexpr auto parameter =
    (parameter_number[into(&ast::Sna::specifier)] >> !x3::lit('.')) | (-x3::lit('$') >> entity_name);
constexpr auto direct = &(any_name >> '$') >> sna_class >> ('$' > entity_name);
constexpr auto indirect = &(-any_name >> indirection_sign) >> when(could_be_sna_class) >> -sna_class >> indirection_sign
                          >> parameter >> x3::eps[set(&ast::Sna::indirect, true)];

constexpr auto sna_def =
    spaced(Spacing::none)[direct | indirect] >> -in_parentheses[list_of(expression, &ast::Sna::indices)];

constexpr auto call_def = &(any_reference >> '(') >> reference[into(&ast::Call::name)] >>
                          in_parentheses[&x3::lit(')') | list_of(expression, &ast::Call::arguments)];

constexpr auto cell_def = &(any_reference >> '[') >> reference[into(&ast::Cell::matrix)] >>
                          in_square_brackets[list_of(expression, &ast::Cell::indices)];

constexpr auto parenthesized_def = in_parentheses[x3::expect[expression[onto(&ast::Parenthesized::inner)]]];

constexpr auto unary_def =
    unary_operator[into(&ast::Unary::op)] >> nested[x3::expect[term[onto(&ast::Unary::operand)]]];

constexpr auto factor = number[as_node] | sna[as_node] | call[as_node] | cell[as_node] | reference[as_node] |
                        parenthesized[as_node] | string[as_node];

constexpr auto term_def = spanned[factor | unary[as_signed]];

constexpr auto expression_def =
    spanned[term[as_result] >> *(!when(at_slash_comment) >> (binary_operator[extend_chain] > term[onto_chain]))];

BOOST_SPIRIT_DEFINE(expression, term, reference, subscript, sna, call, cell, parenthesized, unary)

// ---- Blocks, commands and the points of a FUNCTION

using ast::Operand;
using ast::Point;
using ast::Statement;

bool at_operator_word(const ParseState& state, std::string_view text) {
    return starts_with_operator_word(*state.shape, text);
}

bool needs_no_operator(const ParseState& state, std::string_view /*text*/) {
    return !state.shape->operator_required;
}

bool takes_bare_expression(const ParseState& state, std::string_view /*text*/) {
    return state.shape->bare_expression;
}

bool at_list(const ParseState& state, std::string_view text) {
    if (!state.shape->takes_lists || !text.starts_with('(')) {
        return false;
    }
    const std::string_view inside = after_spaces(text.substr(1));
    const std::string_view first = leading_reference(inside);
    const bool is_range = first.find("..") != std::string_view::npos;
    return !first.empty() && (is_range || after_spaces(after(first, inside)).starts_with(','));
}

bool takes_defaults(const ParseState& state, std::string_view /*text*/) {
    return state.shape->takes_defaults;
}

// Text that was clearly meant to go on with a bare expression must not be taken as a comment.
bool continues_expression(const ParseState& state, std::string_view text) {
    const std::string_view word = leading_name(text);
    const bool typeset_operator =
        is_typeset_operator(text) &&
        starts_with_any(after_spaces(after(first_character(text).bytes, text)), "0123456789(");
    return state.shape->bare_expression &&
           (starts_with_any(text, ",*#'%]") || word == "AND" || word == "OR" || typeset_operator);
}

bool at_trailing_words(const ParseState& state, std::string_view text) {
    const std::string_view words = after_spaces(text);
    return starts_with_space(text) && !words.starts_with(')') && !continues_expression(state, words);
}

bool at_comment_after_points(const ParseState& /*state*/, std::string_view text) {
    return at_statement_end(after_spaces(text)) ||
           (starts_with_space(text) && !starts_with_any(after_spaces(text), "0123456789.,+-()"));
}

constexpr auto as_verb = [](const auto& context) {
    ParseState& state = state_of(context);
    state.shape = state.find_verb(x3::_attr(context).text);
    x3::_pass(context) = state.shape != nullptr;
    x3::_val(context).verb = std::move(x3::_attr(context));
};

void take_trailing_words(const ParseState& state, std::string_view text, Statement& statement) {
    statement.trailing_words = state.span(without_trailing_spaces(text));
}

constexpr auto reject_leftover = [](const auto& context) {
    const ParseState& state = state_of(context);
    throw SyntaxError{explain_leftover(state, x3::_val(context).operands.back().span)};
};

constexpr x3::rule<struct OperandId, Operand> operand = "an operand";
constexpr x3::rule<struct BareOperandId, Operand> bare_operand = "an expression";
constexpr x3::rule<struct StatementId, Statement> statement = "a block or command";
constexpr x3::rule<struct BareExpressionId, Statement> bare_expression = "an expression";
constexpr x3::rule<struct PointId, Point> point = "an x,y pair";
constexpr x3::rule<struct PointsId, Statement> points = "x,y pairs";

constexpr auto omitted = &x3::lit(',') | statement_end;
constexpr auto suffix_end =
    omitted | when([](const ParseState&, std::string_view text) { return starts_with_space(text); });
constexpr auto suffix =
    ('+' >> suffix_end)[set(&Operand::suffix, '+')] | ('-' >> suffix_end)[set(&Operand::suffix, '-')];

constexpr auto listed_name = spaces >> x3::expect[reference[onto(&Operand::list)]] >> spaces;
constexpr auto name_list = when(at_list) >> '(' >> listed_name >>
                           *(',' >> listed_name) >> x3::expect[sign("a comma or )", ')')];
constexpr auto written_default = when(takes_defaults) >> '=' >> x3::expect[term[onto(&Operand::default_value)]];
constexpr auto operand_def =
    spanned[omitted | name_list | (term[into(&Operand::value)] >> -suffix >> -written_default)];
constexpr auto bare_operand_def = spanned[statement_end | spaced(Spacing::spaces)[expression[into(&Operand::value)]]];

constexpr auto label = when(starts_with_label) >> reference[into(&Statement::label)] >> spaces;
constexpr auto verb = name[as_verb] >> !x3::lit(':') >> spaces;
constexpr auto operator_word = (when(at_operator_word) >> name[into(&Statement::operator_word)] >> spaces) |
                               when(needs_no_operator) | reject(explain_missing_operator);

constexpr auto next_operand = x3::expect[operand[onto(&Statement::operands)]];
constexpr auto operands = (when(takes_bare_expression) > bare_operand[onto(&Statement::operands)]) |
                          (next_operand >> *(spaces >> ',' >> spaces >> next_operand));

constexpr auto trailing_words = when(at_trailing_words) >> spaces >>
                                matched_text(take_trailing_words)[+(~x3::lit(';') - '\n')];
constexpr auto ending = (spaces >> statement_end) | trailing_words | x3::eps[reject_leftover];

constexpr auto statement_def = -label >> verb >> operator_word >> operands >> ending;
constexpr auto bare_expression_def = operands >> ending;

constexpr auto slash = spaces >> '/' >> spaces;
constexpr auto point_def = term[into(&Point::x)] >> spaces >> (x3::lit(',') | reject(explain_lone_x)) >> spaces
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

// ---- PLUS, the language of procedures and experiments

namespace plus = ast::plus;
using ast::Procedure;

bool in_outermost_statement(const ParseState& state, std::string_view /*text*/) {
    return state.depth == 0;
}

void take_first_word(const ParseState& state, std::string_view text, plus::Statement& result) {
    const std::string_view word = leading_name(text);
    result.span = state.span(word.empty() ? text : word);
}

constexpr x3::rule<struct PlusStatementId, plus::Statement> plus_statement = "a statement";
constexpr x3::rule<struct CompoundId, plus::Compound> compound = "BEGIN";
constexpr x3::rule<struct IfId, plus::If> if_statement = "IF";
constexpr x3::rule<struct WhileId, plus::While> while_statement = "WHILE";
constexpr x3::rule<struct GotoId, plus::Goto> goto_statement = "GOTO";
constexpr x3::rule<struct ReturnId, plus::Return> return_statement = "RETURN";
constexpr x3::rule<struct TemporaryId, plus::Temporary> temporary = "TEMPORARY";
constexpr x3::rule<struct TemporaryMatrixId, plus::TemporaryMatrix> temporary_matrix = "TEMPORARY MATRIX";
constexpr x3::rule<struct CallStatementId, plus::CallStatement> call_statement = "a call";
constexpr x3::rule<struct AssignmentId, plus::Assignment> assignment = "an assignment";
constexpr x3::rule<struct ProcedureId, Procedure> procedure = "a procedure";

constexpr auto semicolon = sign(semicolon_phrase, ';');

// People often leave out the ; after a procedure's last END, where it cannot be needed.
constexpr auto compound_def = &keyword("BEGIN") >>
                              nested[keyword("BEGIN") >> *plus_statement[onto(&plus::Compound::statements)]] >>
                              x3::expect[keyword("END")] >>
                              ((when(in_outermost_statement) >> -semicolon) | x3::expect[semicolon]);

constexpr auto branch = nested[x3::expect[plus_statement[onto(&plus::If::branches)]]];
constexpr auto if_statement_def = (keyword("IF") > expression[into(&plus::If::condition)] > keyword("THEN")) >>
                                  branch >> -(keyword("ELSE") >> branch);

constexpr auto while_statement_def = (keyword("WHILE") > expression[into(&plus::While::condition)] > keyword("DO")) >>
                                     nested[x3::expect[plus_statement[onto(&plus::While::body)]]];

constexpr auto goto_statement_def = keyword("GOTO") > name[into(&plus::Goto::label)] > semicolon;

constexpr auto return_statement_def =
    (keyword("RETURN") >> -(!keyword("END") >> expression[into(&plus::Return::value)])) > semicolon;

constexpr auto temporary_matrix_def = keyword("TEMPORARY") >>
                                      keyword("MATRIX") >> name[into(&plus::TemporaryMatrix::name)] >>
                                      (in_square_brackets[list_of(expression, &plus::TemporaryMatrix::sizes)] |
                                       x3::expect[sign("the sizes in [ ]", '[')]) >>
                                      x3::expect[semicolon];

constexpr auto temporary_def = (keyword("TEMPORARY") >> list_of(name, &plus::Temporary::names)) > semicolon;

constexpr auto call_statement_def = (&(any_reference >> '(') >> term[into(&plus::CallStatement::call)]) > semicolon;

constexpr auto assignment_def = reference[into(&plus::Assignment::target)] >>
                                -in_square_brackets[list_of(expression, &plus::Assignment::indices)] >>
                                (x3::lit('=') > expression[into(&plus::Assignment::value)] > semicolon);

constexpr auto plus_label = &(any_name >> ':' >> !x3::lit('=')) >> name[onto(&plus::Statement::labels)] >> ':';
constexpr auto labelled_end = &keyword("END");
constexpr auto unlabelled = semicolon | compound[as_node] | if_statement[as_node] | while_statement[as_node] |
                            goto_statement[as_node] | return_statement[as_node] | temporary_matrix[as_node] |
                            temporary[as_node] | (!keyword("ELSE") >> (call_statement[as_node] | assignment[as_node])) |
                            reject(explain_plus_statement);

constexpr auto plus_statement_def = !keyword("END") >> *plus_label >>
                                    matched_text(take_first_word)[labelled_end | unlabelled];

constexpr auto parameters = in_parentheses[&x3::lit(')') | list_of(name, &Procedure::parameters)] |
                            x3::expect[sign("the arguments in ( ), even if there are none", '(')];

constexpr auto procedure_def = (keyword("PROCEDURE") | keyword("EXPERIMENT")[set(&Procedure::experiment, true)]) >>
                               x3::expect[name[into(&Procedure::name)]] >> parameters >>
                               ((&semicolon >> reject(explain_semicolon_after_heading)) |
                                x3::expect[plus_statement[into(&Procedure::body)]]);

constexpr auto rest_of_procedure =
    *(keyword("BEGIN") | keyword("END") | keyword("ELSE") | (!x3::eoi >> plus_statement));

BOOST_SPIRIT_DEFINE(plus_statement, compound, if_statement, while_statement, goto_statement, return_statement,
                    temporary, temporary_matrix, call_statement, assignment, procedure)

}  // namespace

bool read_statement(ParseState& state, std::string_view content, Statement& result) {
    if (!read(statement, state, Spacing::none, content, result)) {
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

void read_bare_expression(ParseState& state, std::string_view content, Statement& result) {
    read(bare_expression, state, Spacing::none, content, result);
    result.span = span_from_verb(result);
}

std::string_view read_points(ParseState& state, std::string_view content, Statement& function) {
    std::string_view comment = content;
    read(points, state, Spacing::none, comment, function);
    return before(comment, content);
}

void read_procedure(ParseState& state, std::string_view& text, Procedure& result) {
    read(procedure, state, Spacing::lines, text, result);
}

void check_rest_of_procedure(ParseState& state, std::string_view text) {
    read(rest_of_procedure, state, Spacing::lines, text, x3::unused);
}

}  // namespace simrun::parser::syntax
