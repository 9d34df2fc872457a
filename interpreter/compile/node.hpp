// Turns a function of the run into an expression node. Its return type says what kind of value it has.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "entities/operand.hpp"

namespace simrun {

template <class Read>
class Node final : public Expression {
public:
    explicit Node(Read read) : read_(std::move(read)) {}

    double number(Run& run) const override {
        if constexpr (std::is_arithmetic_v<Result>) {
            return static_cast<double>(read_(run));
        } else {
            return read_(run).number();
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
};

template <class Read>
Operand node(Read read) {
    return {std::make_shared<Node<Read>>(std::move(read))};
}

}  // namespace simrun
