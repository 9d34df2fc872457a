// The grammar of PLUS, the language of procedures and experiments.
#pragma once

#include <string_view>

#include "parser/ast.hpp"
#include "parser/reading.hpp"

namespace simrun::parser::syntax {

// Reads the procedure that starts `text`, and moves `text` past it. On a SyntaxError, `result` keeps its name.
void read_procedure(Reading& reading, std::string_view& text, ast::Procedure& result);

// Reads the remains of a procedure, where BEGIN, END and ELSE may have lost their partners. Throws SyntaxError.
void check_procedure_remains(Reading& reading, std::string_view text);

}  // namespace simrun::parser::syntax
