// A compiled operand or formula: a tree of small const nodes, shared by all runs of a model.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/graph/inputs.hpp"
#include "engine/kernel/value.hpp"

namespace simrun::engine {

class Means;
class Run;

// The long-run mean of an operand.
struct Mean {
    double value = 0;
    bool varies = false;  // false for a constant
};

// As Value::number(), with a warning for a string that has more in it than a number.
double number_in_string(const Value& value, Run& run);
[[gnu::always_inline]] inline double number_of(const Value& value, Run& run) {
    if (value.is_number()) [[likely]] {
        return value.number();
    }
    return number_in_string(value, run);
}

class Expression {
public:
    virtual ~Expression() = default;

    // Most operands want a number, and get it without a Value being made.
    [[nodiscard]] virtual double number(Run& run) const = 0;
    // For whatever stores the result, and so must keep its type.
    [[nodiscard]] virtual Value value(Run& run) const { return Value::real(number(run)); }
    // Adds what its value follows from. It must just have been evaluated, for the same transaction.
    virtual void list_inputs(Run& /*run*/, Inputs& inputs, Sense /*sense*/) const { inputs.has_unknown = true; }
    // Nothing, unless the model's text alone gives it. For the mean of a part, a node calls `means.of(part)`.
    [[nodiscard]] virtual std::optional<Mean> mean(Means& /*means*/) const { return std::nullopt; }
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

// A random draw that has only a few digits. They may be too few to decide a comparison.
class CoarseDraw : public Expression {
public:
    // holds(drawn), where `holds` compares with `bound`. It uses more digits if they are needed.
    virtual bool decide(Run& run, double drawn, double bound, const std::function<bool(double)>& holds) const = 0;
};

using ExpressionPtr = std::shared_ptr<const Expression>;

// The definition of a variable, a function or the like. See traced_error.hpp.
using TrailedPtr = std::shared_ptr<const Trailed>;

}  // namespace simrun::engine
