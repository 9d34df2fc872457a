#include "engine/graph/operand.hpp"

#include <memory>

namespace simrun::engine {
namespace {

class Literal final : public ValueExpression {
public:
    explicit Literal(Value value) : value_(std::move(value)) {}

    double number(Run& run) const override { return number_of(value_, run); }
    Value value(Run& /*run*/) const override { return value_; }

private:
    Value value_;
};

}  // namespace

Operand Operand::literal(const Value& value) {
    Operand operand(std::make_shared<Literal>(value));
    if (value.is_number()) {
        operand.computed_ = nullptr;
        operand.constant_ = value.number();
        operand.whole_ = value.is_integer();
    }
    return operand;
}

}  // namespace simrun::engine
