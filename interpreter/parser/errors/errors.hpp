// Explains syntax errors. Where the grammar stops, these functions look at the text and give the likely cause and fix.
// `text` starts where the grammar stopped and may run on to the end of the file.
// explain_... is called when there is an error. find_... looks for one.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "parser/ast.hpp"
#include "parser/parse_state.hpp"
#include "source/diagnostic.hpp"

namespace simrun::parser::syntax {

// ---- characters.cpp: errors that can be made anywhere, and what all explanations share

inline constexpr std::string_view decimal_point_help = "write a decimal fraction with a point, as in 0.5";
inline constexpr std::string_view semicolon_phrase = "; to end the statement";  // as in "expected ..."
inline constexpr std::string_view plus_comment_help = "inside a procedure, a comment goes between /* and */";

struct Replacement {
    std::string_view written;
    std::string_view meant;
};

std::optional<std::string_view> replacement_for(std::string_view written, std::span<const Replacement> table);

// A piece of the model, ready for a message: valid UTF-8 and not too long.
std::string for_message(std::string_view part);

// The name, digits or single character that a caret should cover, and what a message calls it.
std::string_view leading_token(std::string_view text);
std::string describe(std::string_view text);

// Whether `text` starts with a word processor's dash, minus, multiplication or comparison sign.
bool is_typeset_operator(std::string_view text);

// An expression with the operators of a word processor or of another language replaced by those of GPSS.
std::string with_plain_operators(const ParseState& state, std::string_view text);

bool at_decimal_comma(const ParseState& state, std::string_view text);

// A character that is wrong wherever it stands.
std::optional<Diagnostic> explain_character(const ParseState& state, std::string_view text);

// Something that was meant as an operator, straight after a value.
std::optional<Diagnostic> explain_foreign_operator(const ParseState& state, std::string_view text);

Diagnostic explain_wrong_multiplication(const ParseState& state, std::string_view text);
Diagnostic explain_undecodable(const ParseState& state, std::string_view text);
Diagnostic explain_unclosed_string(const ParseState& state, std::string_view text);
Diagnostic explain_unclosed_comment(const ParseState& state, std::string_view text);

// The first character in `text` that came from a word processor, a PDF or a web page, and is hard to see.
// A zero-width space counts only where it splits a word.
std::optional<Diagnostic> find_pasted_character(const ParseState& state, std::string_view text);

// A warning if `comment` goes on past a character that an editor may show as a line break.
std::optional<Diagnostic> find_unusual_line_break(const ParseState& state, std::string_view comment);

// ---- operands.cpp: expressions, operands and the x,y pairs of a FUNCTION

// `expected` is the name of the rule that did not match.
Diagnostic explain_expected(const ParseState& state, std::string_view expected, std::string_view text);
Diagnostic explain_unclosed_parenthesis(const ParseState& state, std::string_view opening, std::string_view text);
Diagnostic explain_deep_nesting(const ParseState& state, std::string_view text);

// GE for >=, and so on.
std::optional<std::string_view> operator_word_for(std::string_view sign);

Diagnostic explain_missing_operator(const ParseState& state, std::string_view text);
Diagnostic explain_leftover(const ParseState& state, Span last_operand);

Diagnostic explain_lone_x(const ParseState& state, std::string_view text);
Diagnostic explain_after_point(const ParseState& state, std::string_view text);

// Nothing, if operand B is a type letter and the number of pairs that were read.
std::optional<Diagnostic> check_point_count(const ParseState& state, const ast::Statement& function);

// ---- notation.cpp: operands written as in a textbook or another language

// `statement` is what the grammar made of `line`, and may be damaged. A valid statement gets only a warning.
std::optional<Diagnostic> find_foreign_notation(const ParseState& state, const ast::Statement& statement,
                                                std::string_view line);

// ---- unknown_lines.cpp: lines with no verb

// The label and verb are views into the text, and empty if the line seems to have none.
struct UnknownLine {
    Diagnostic diagnostic;
    std::string_view label = {};
    std::string_view verb = {};
};

// `content` is one line, without its line number.
UnknownLine explain_unknown_line(const ParseState& state, std::string_view content);

// ---- procedures.cpp: errors in PLUS, and where to go on after one

Diagnostic explain_plus_statement(const ParseState& state, std::string_view text);
Diagnostic explain_semicolon_after_heading(const ParseState& state, std::string_view text);

struct ProcedureExtent {
    std::string_view text;
    std::string_view unclosed_begin = {};  // if not empty, `text` stops at the first block or command
};

// `text` starts at the word PROCEDURE or EXPERIMENT. The grammar has failed, so this only counts BEGINs and ENDs.
ProcedureExtent find_procedure_extent(const ParseState& state, std::string_view text);

// What follows the next ; in `text`, which is empty if there is none.
std::string_view after_plus_statement(std::string_view text);

}  // namespace simrun::parser::syntax
