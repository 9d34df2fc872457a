// A statement's text as it applies to one instance of a component.
#pragma once

#include <string>
#include <vector>

#include "compiler/translator.hpp"

namespace simrun::output {

// As written, on one line, but with the caller's name for each port and the argument for each parameter.
std::string worded_operands(const Translation& translation, const ast::Statement& statement);
std::string worded_expression(const Translation& translation, const ast::Expression& expression);

}  // namespace simrun::output
