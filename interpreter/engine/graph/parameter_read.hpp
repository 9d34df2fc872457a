// The attribute P. It has a class of its own so that a block can recognise it, and look at waiters without moving them.
#pragma once

#include <utility>

#include "engine/graph/reference.hpp"

namespace simrun::engine {

class ParameterRead final : public Expression {
public:
    explicit ParameterRead(Specifier parameter) : parameter_(std::move(parameter)) {}

    // Null unless the operand is a bare P that reads the same parameter of every transaction.
    static const ParameterRead* behind(const Operand& operand) {
        const auto* read = dynamic_cast<const ParameterRead*>(operand.expression().get());
        return read != nullptr && read->parameter_.operand().is_same_for_all() ? read : nullptr;
    }

    EntityNumber which(Run& run) const { return parameter_(run); }

    double number(Run& run) const override { return number_of(read(run), run); }
    Value value(Run& run) const override { return read(run); }

private:
    const Value& read(Run& run) const {
        const EntityNumber number = which(run);
        return parameter_of(run, run.subject(), number);
    }

    Specifier parameter_;
};

}  // namespace simrun::engine
