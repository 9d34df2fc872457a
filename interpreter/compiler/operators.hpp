// The operators of expressions: what they compute, of which type, and how tightly they bind.
#pragma once

#include <vector>

#include "engine/graph/operand.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

Operand combine(ast::UnaryOperator op, const Operand& operand);

// Applies the precedence to a flat list. There is one more term than there are operators.
Operand combine(const std::vector<ast::BinaryOperator>& operators, const std::vector<Operand>& terms);

}  // namespace simrun::compiler
