#include "engine/graph/operand.hpp"

#include <memory>

#include "engine/graph/expression.hpp"
#include "engine/run.hpp"

namespace simrun::engine {
namespace {

class Literal final : public ValueExpression {
public:
    explicit Literal(Value value) : value_(std::move(value)) {}

    double number(Run& run) const override { return number_of(value_, run); }
    Value value(Run& /*run*/) const override { return value_; }
    [[nodiscard]] const Value& written() const { return value_; }

private:
    Value value_;
};

}  // namespace

double number_in_string(const Value& value, Run& run) {
    const auto [number, is_all] = value.leading_number();
    if (is_all || run.frozen) {
        return number;
    }
    // A column of thousands of such numbers gets one warning, and its title another.
    const std::string& text = value.shared_text().bytes();
    const bool has_digits = text.find_first_of("0123456789") != std::string::npos;
    if (run.misreading_blocks.insert({run.active != nullptr ? run.active->next_block : no_block, has_digits}).second) {
        run.host.warn(Code::text_as_number,
                      fmt::format("the text \"{:.40}\" is used as a number, and counts as {}", text, number),
                      has_digits ? "write a number with a point and no spaces, as in 1000.5; the procedure Word takes "
                                   "one column from a line"
                                 : "skip a title or an empty line with one more READ; to compare texts, use "
                                   "StringCompare");
    }
    return number;
}

Value typed_result_of_any(double result, const Value& left, const Value& right) {
    return left.acts_as_integer() && right.acts_as_integer() ? Value::integer(result) : Value::real(finite(result));
}

void add_to_any(Run& run, Value& target, double sign, const Value& amount) {
    const double change = sign * number_of(amount, run);
    target = typed_result(number_of(target, run) + change, target, amount);
}

Operand Operand::literal(const Value& value) {
    Operand operand(std::make_shared<Literal>(value));
    if (value.is_number()) {
        operand.computed_ = nullptr;
        operand.constant_ = value.number();
        operand.type_ = value.type();
    }
    return operand;
}

std::optional<std::string> Operand::constant_text() const {
    const auto* literal = dynamic_cast<const Literal*>(computed_);
    return literal != nullptr && literal->written().is_string() ? std::optional(literal->written().text())
                                                                : std::nullopt;
}

void Operand::list_inputs(Run& run, Inputs& inputs, Sense sense) const {
    if (is_constant()) {
        inputs.numbers.push_back(constant_);
    } else if (!inputs.has_unknown) {
        computed_->list_inputs(run, inputs, sense);
    }
}

Inputs Operand::inputs(Run& run) const {
    Inputs found;
    list_inputs(run, found);
    return found;
}

void list_stored_value(const Expression& node, const Inputs& address, Run& run, Inputs& inputs) {
    if (address.has_clock()) {
        inputs.add_clock(Sense::any);
    }
    if (address.has_unknown) {
        inputs.has_unknown = true;
    } else if (address.has_transaction) {
        inputs.has_transaction = inputs.has_unlisted = true;
    } else {
        inputs.numbers.push_back(node.number(run));
    }
}

std::optional<Toss> Toss::between(const Operand& left, const Operand& right) {
    if (auto draw = std::dynamic_pointer_cast<const CoarseDraw>(left.expression())) {
        return Toss(std::move(draw), true);
    }
    auto draw = std::dynamic_pointer_cast<const CoarseDraw>(right.expression());
    return draw ? std::optional(Toss(std::move(draw), false)) : std::nullopt;
}

}  // namespace simrun::engine
