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

template <class Read>
class Node final : public Expression {
public:
    Node(Read read, bool same_for_all, MeanRule mean)
        : read_(std::move(read)), same_for_all_(same_for_all), mean_(std::move(mean)) {}

    bool is_same_for_all() const override { return same_for_all_; }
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
    bool same_for_all_;
    MeanRule mean_;
};

template <class Read>
Operand node(Read read, bool same_for_all = false, MeanRule mean = {}) {
    return {std::make_shared<Node<Read>>(std::move(read), same_for_all, std::move(mean))};
}

}  // namespace simrun::engine
