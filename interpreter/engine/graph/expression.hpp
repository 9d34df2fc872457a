// A compiled operand or formula: a tree of small const nodes, shared by all runs of a model.
#pragma once

#include <memory>

#include "engine/kernel/value.hpp"

namespace simrun::engine {

class Run;

// As Value::number(), with a warning for a string that is not all a number.
double number_in_string(const Value& value, Run& run);
inline double number_of(const Value& value, Run& run) {
    return value.is_number() ? value.number() : number_in_string(value, run);
}

class Expression {
public:
    virtual ~Expression() = default;

    // Most operands want a number, and get it without a Value being made.
    [[nodiscard]] virtual double number(Run& run) const = 0;
    // For whatever stores the result, and so must keep its type.
    [[nodiscard]] virtual Value value(Run& run) const { return Value::real(number(run)); }
    // True if it is sure to be the same for every transaction, and reading it draws and changes nothing.
    [[nodiscard]] virtual bool is_same_for_all() const { return false; }
};

// A node whose results are whole numbers.
class IntegerExpression : public Expression {
public:
    [[nodiscard]] Value value(Run& run) const final { return Value::integer(number(run)); }
};

// A node whose results may be of any type.
class ValueExpression : public Expression {
public:
    [[nodiscard]] double number(Run& run) const override { return number_of(value(run), run); }
    [[nodiscard]] Value value(Run& run) const override = 0;
};

using ExpressionPtr = std::shared_ptr<const Expression>;

}  // namespace simrun::engine
