#include "parser/grammar/plus.hpp"

#include "parser/errors/plus_mistakes.hpp"
#include "parser/grammar/expressions.hpp"

namespace simrun::parser::syntax {
namespace {

using namespace ast::plus;
using ast::Procedure;

bool in_outermost_statement(const Reading& reading, std::string_view /*text*/) {
    return reading.depth == 0;
}

void take_first_word(const Reading& reading, std::string_view text, Statement& result) {
    const std::string_view word = leading_name(text);
    result.span = reading.span(word.empty() ? text : word);
}

constexpr x3::rule<struct PlusStatementId, Statement> statement = "a statement";
constexpr x3::rule<struct CompoundId, Compound> compound = "BEGIN";
constexpr x3::rule<struct IfId, If> if_statement = "IF";
constexpr x3::rule<struct WhileId, While> while_statement = "WHILE";
constexpr x3::rule<struct GotoId, Goto> goto_statement = "GOTO";
constexpr x3::rule<struct ReturnId, Return> return_statement = "RETURN";
constexpr x3::rule<struct TemporaryId, Temporary> temporary = "TEMPORARY";
constexpr x3::rule<struct TemporaryMatrixId, TemporaryMatrix> temporary_matrix = "TEMPORARY MATRIX";
constexpr x3::rule<struct CallStatementId, CallStatement> call_statement = "a call";
constexpr x3::rule<struct AssignmentId, Assignment> assignment = "an assignment";
constexpr x3::rule<struct ProcedureId, Procedure> procedure = "a procedure";

constexpr auto semicolon = sign("; to end the statement", ';');

// People often leave out the ; after a procedure's last END, where it cannot be needed.
constexpr auto compound_def = &keyword("BEGIN") >>
                              nested[keyword("BEGIN") >> *statement[onto(&Compound::statements)]] >>
                              x3::expect[keyword("END")] >>
                              ((when(in_outermost_statement) >> -semicolon) | x3::expect[semicolon]);

constexpr auto branch = nested[x3::expect[statement[onto(&If::branches)]]];
constexpr auto if_statement_def = (keyword("IF") > expression[into(&If::condition)] > keyword("THEN")) >> branch >>
                                  -(keyword("ELSE") >> branch);

constexpr auto while_statement_def = (keyword("WHILE") > expression[into(&While::condition)] > keyword("DO")) >>
                                     nested[x3::expect[statement[onto(&While::body)]]];

constexpr auto goto_statement_def = keyword("GOTO") > name[into(&Goto::label)] > semicolon;

constexpr auto return_statement_def =
    (keyword("RETURN") >> -(!keyword("END") >> expression[into(&Return::value)])) > semicolon;

constexpr auto temporary_matrix_def = keyword("TEMPORARY") >> keyword("MATRIX") >> name[into(&TemporaryMatrix::name)] >>
                                      (in_square_brackets[list_of(expression, &TemporaryMatrix::sizes)] |
                                       x3::expect[sign("the sizes in [ ]", '[')]) >>
                                      x3::expect[semicolon];

constexpr auto temporary_def = (keyword("TEMPORARY") >> list_of(name, &Temporary::names)) > semicolon;

constexpr auto call_statement_def = (&(any_name >> '(') >> term[into(&CallStatement::call)]) > semicolon;

constexpr auto assignment_def = name[into(&Assignment::target)] >>
                                -in_square_brackets[list_of(expression, &Assignment::indices)] >>
                                (x3::lit('=') > expression[into(&Assignment::value)] > semicolon);

constexpr auto label = &(any_name >> ':' >> !x3::lit('=')) >> name[onto(&Statement::labels)] >> ':';
constexpr auto labelled_end = &keyword("END");
constexpr auto unlabelled = semicolon | compound[as_node] | if_statement[as_node] | while_statement[as_node] |
                            goto_statement[as_node] | return_statement[as_node] | temporary_matrix[as_node] |
                            temporary[as_node] | (!keyword("ELSE") >> (call_statement[as_node] | assignment[as_node])) |
                            reject(explain_plus_statement);

constexpr auto statement_def = !keyword("END") >> *label >> matched_text(take_first_word)[labelled_end | unlabelled];

constexpr auto parameters = in_brackets[&x3::lit(')') | list_of(name, &Procedure::parameters)] |
                            x3::expect[sign("the arguments in ( ), even if there are none", '(')];

constexpr auto procedure_def = (keyword("PROCEDURE") | keyword("EXPERIMENT")[set(&Procedure::experiment, true)]) >>
                               x3::expect[name[into(&Procedure::name)]] >> parameters >>
                               ((&semicolon >> reject(explain_semicolon_after_heading)) |
                                x3::expect[statement[into(&Procedure::body)]]);

constexpr auto remains = *(keyword("BEGIN") | keyword("END") | keyword("ELSE") | (!x3::eoi >> statement));

BOOST_SPIRIT_DEFINE(statement, compound, if_statement, while_statement, goto_statement, return_statement, temporary,
                    temporary_matrix, call_statement, assignment, procedure)

}  // namespace

void read_procedure(Reading& reading, std::string_view& text, Procedure& result) {
    read(procedure, reading, Spacing::lines, text, result);
}

void check_procedure_remains(Reading& reading, std::string_view text) {
    read(remains, reading, Spacing::lines, text, x3::unused);
}

}  // namespace simrun::parser::syntax
