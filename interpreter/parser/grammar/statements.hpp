// The grammar of the lines outside PLUS: blocks, commands and the points of a FUNCTION.
#pragma once

#include <string_view>

#include "parser/ast.hpp"
#include "parser/reading.hpp"

namespace simrun::parser::syntax {

// False if the line has no verb. On a SyntaxError, `result` keeps its label and verb.
bool read_statement(Reading& reading, std::string_view content, ast::Statement& result);

// Reads `content` as the only operand of `result`, as after EQU. Throws SyntaxError.
void read_bare_expression(Reading& reading, std::string_view content, ast::Statement& result);

// Adds one line of x,y pairs to `function`. Throws SyntaxError.
void read_points(Reading& reading, std::string_view content, ast::Statement& function);

}  // namespace simrun::parser::syntax
