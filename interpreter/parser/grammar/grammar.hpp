// The entry points of the grammar. They keep Spirit X3, which is slow to compile, out of all other files.
#pragma once

#include <string_view>

#include "parser/ast.hpp"
#include "parser/parse_state.hpp"

namespace simrun::parser::syntax {

// False if the line has no verb. On a SyntaxError, `result` keeps its label and verb, unless the error is
// in the label.
bool read_statement(ParseState& state, std::string_view content, ast::Statement& result);

// Reads `content` as the only operand of `result`, as after EQU. Throws SyntaxError.
void read_bare_expression(ParseState& state, std::string_view content, ast::Statement& result);

// Adds one line of x,y pairs to `function`, and returns the line without its comment. Throws SyntaxError.
std::string_view read_points(ParseState& state, std::string_view content, ast::Statement& function);

// Reads the procedure that starts `text`, and moves `text` past it. On a SyntaxError, `result` keeps its name.
void read_procedure(ParseState& state, std::string_view& text, ast::Procedure& result);

// Reads on after an error in a procedure, where a BEGIN, END or ELSE need not have a match. Throws SyntaxError.
void check_rest_of_procedure(ParseState& state, std::string_view text);

}  // namespace simrun::parser::syntax
