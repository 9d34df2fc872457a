// A statement's text as it applies to one instance of a component.
#pragma once

#include <string>
#include <vector>

#include "compile/translator.hpp"

namespace simrun {

// The expressions that are directly inside this one, in text order.
std::vector<const ast::Expression*> subexpressions(const ast::Expression& expression);

// As written, on one line, but with the caller's name for each port and the argument for each parameter.
std::string worded_operands(const Translation& translation, const ast::Statement& statement);
std::string worded_expression(const Translation& translation, const ast::Expression& expression);

}  // namespace simrun
