// The operators of expressions: what they compute, the type of the result, and their precedence.
#pragma once

#include <utility>
#include <vector>

#include "engine/graph/operand.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

// A node that applies an operator to two sides. Both are always evaluated, the left first: either may draw a random
// number.
class Operation : public Expression {
public:
    Operation(ast::BinaryOperator which, Operand left_side, Operand right_side)
        : op(which), left(std::move(left_side)), right(std::move(right_side)) {}

    // Null unless the operand is one.
    static const Operation* behind(const Operand& operand) {
        return dynamic_cast<const Operation*>(operand.expression().get());
    }

    void list_inputs(Run& run, Inputs& inputs, Sense sense) const final;

    ast::BinaryOperator op;
    Operand left;
    Operand right;
};

// True of a comparison, and of AND and OR.
bool gives_one_or_zero(const Operand& operand);

Operand combine(ast::UnaryOperator op, const Operand& operand);
Operand combine(ast::BinaryOperator op, const Operand& left, const Operand& right);

// Applies the precedence to a flat list. There is one more term than there are operators.
Operand combine(const std::vector<ast::BinaryOperator>& operators, const std::vector<Operand>& terms);

}  // namespace simrun::compiler
