// Turns a function of the run into an expression node. Its return type says what kind of value it has.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "engine/graph/means.hpp"
#include "engine/graph/operand.hpp"

namespace simrun::engine {

// Empty for a node whose mean is not known.
using MeanRule = std::function<std::optional<Mean>(Means&)>;

// For a node that has the same mean as this operand.
inline MeanRule mean_of(Operand operand) {
    return [operand = std::move(operand)](Means& means) { return means.of(operand); };
}

// Lists the inputs of the node that it is given. Empty if they are not known.
using InputRule = std::function<void(const Expression&, Run&, Inputs&, Sense)>;

// For a node whose value follows from this operand alone.
inline InputRule inputs_of(Operand operand) {
    return [operand = std::move(operand)](const Expression& /*node*/, Run& run, Inputs& inputs, Sense /*sense*/) {
        operand.list_inputs(run, inputs);
    };
}

template <class Read>
class Node final : public Expression {
public:
    Node(Read read, InputRule inputs, MeanRule mean)
        : read_(std::move(read)), inputs_(std::move(inputs)), mean_(std::move(mean)) {}

    void list_inputs(Run& run, Inputs& inputs, Sense sense) const override {
        inputs_ ? inputs_(*this, run, inputs, sense) : Expression::list_inputs(run, inputs, sense);
    }
    std::optional<Mean> mean(Means& means) const override { return mean_ ? mean_(means) : std::nullopt; }

    double number(Run& run) const override {
        if constexpr (std::is_arithmetic_v<Result>) {
            return static_cast<double>(read_(run));
        } else {
            return number_of(read_(run), run);
        }
    }

    Value value(Run& run) const override {
        if constexpr (std::is_integral_v<Result>) {
            return Value::integer(number(run));
        } else if constexpr (std::is_floating_point_v<Result>) {
            return Value::real(number(run));
        } else {
            return read_(run);
        }
    }

private:
    using Result = std::invoke_result_t<const Read&, Run&>;

    Read read_;
    InputRule inputs_;
    MeanRule mean_;
};

template <class Read>
Operand node(Read read, InputRule inputs = {}, MeanRule mean = {}) {
    return {std::make_shared<Node<Read>>(std::move(read), std::move(inputs), std::move(mean))};
}

}  // namespace simrun::engine
