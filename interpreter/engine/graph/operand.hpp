// An operand or argument of a block, command or call. Most are literal numbers, and reading one of those makes no call.
#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "engine/graph/expression.hpp"
#include "engine/kernel/run_error.hpp"
#include "engine/kernel/types.hpp"

namespace simrun::engine {

// Drops the fraction. Beyond 2^53 a real cannot hold every whole number exactly.
inline Count truncated(double number) {
    if (std::abs(number) > 9007199254740992.0) {
        fail("{} is too large to be used as a whole number", number);
    }
    return static_cast<Count>(number);
}

// Every computed real passes through this, so no infinity or NaN is ever stored.
[[gnu::always_inline]] inline double finite(double number) {
    if (!std::isfinite(number)) {
        fail("arithmetic overflow: the result is too large, or is not a number");
    }
    return number;
}

class Operand {
public:
    // Omitted. It reads as the number 0.
    Operand() = default;
    Operand(ExpressionPtr expression) : computed_(expression.get()), expression_(std::move(expression)) {}
    static Operand literal(const Value& value);

    [[nodiscard]] bool is_given() const { return expression_ != nullptr; }
    // True if it is a number known at translation, which constant() then gives.
    [[nodiscard]] bool is_constant() const { return computed_ == nullptr; }
    [[nodiscard]] double constant() const { return constant_; }
    [[nodiscard]] Value constant_value() const { return {type_, constant_}; }
    // Nothing, unless it is a string that is written in the model.
    [[nodiscard]] std::optional<std::string> constant_text() const;
    [[nodiscard]] const ExpressionPtr& expression() const { return expression_; }

    [[nodiscard, gnu::always_inline]] double number(Run& run) const {
        return computed_ != nullptr ? computed_->number(run) : constant_;
    }
    [[nodiscard]] Count whole(Run& run) const { return truncated(number(run)); }
    [[nodiscard, gnu::always_inline]] Value value(Run& run) const {
        return computed_ != nullptr ? computed_->value(run) : constant_value();
    }

    // As for an Expression.
    void list_inputs(Run& run, Inputs& inputs, Sense sense = Sense::any) const;
    [[nodiscard]] Inputs inputs(Run& run) const;

private:
    const Expression* computed_ = nullptr;
    double constant_ = 0;
    ExpressionPtr expression_;
    Value::Type type_ = Value::Type::integer;
};

// Lists the inputs of a node that reads a stored value. `address` has those of the operands that say which.
void list_stored_value(const Expression& node, const Inputs& address, Run& run, Inputs& inputs);

// The result of adding, subtracting or multiplying `left` and `right`, with its proper type.
Value typed_result_of_any(double result, const Value& left, const Value& right);
[[gnu::always_inline]] inline Value typed_result(double result, const Value& left, const Value& right) {
    const Value::Type type = Value::common_type(left, right);
    if (type <= Value::Type::real && Value::is_small(result)) [[likely]] {
        return {type, result};
    }
    return typed_result_of_any(result, left, right);
}

void add_to_any(Run& run, Value& target, double sign, const Value& amount);

// What ASSIGN, SAVEVALUE and MSAVEVALUE do. The suffix is '+', '-' or 0.
[[gnu::always_inline]] inline void update(Run& run, Value& target, char suffix, Value&& amount) {
    if (suffix == 0) {
        target = std::move(amount);
        return;
    }
    const double sign = suffix == '+' ? 1 : -1;
    if (const Value::Type type = Value::common_type(target, amount); type <= Value::Type::real) [[likely]] {
        if (const double sum = target.plain_number() + sign * amount.plain_number(); Value::is_small(sum)) [[likely]] {
            target = Value(type, sum);
            return;
        }
    }
    add_to_any(run, target, sign, amount);
}

// A comparison that has a CoarseDraw on one side, as in Uniform(1,0,1)<0.001.
class Toss {
public:
    // Nothing, if neither side is such a draw.
    static std::optional<Toss> between(const Operand& left, const Operand& right);

    template <class Compare>
    bool holds(Run& run, double left, double right, Compare compare) const {
        return is_on_left_ ? draw_->decide(run, left, right, [&](double drawn) { return compare(drawn, right); })
                           : draw_->decide(run, right, left, [&](double drawn) { return compare(left, drawn); });
    }

private:
    Toss(std::shared_ptr<const CoarseDraw> draw, bool is_on_left) : draw_(std::move(draw)), is_on_left_(is_on_left) {}

    std::shared_ptr<const CoarseDraw> draw_;
    bool is_on_left_;
};

}  // namespace simrun::engine
