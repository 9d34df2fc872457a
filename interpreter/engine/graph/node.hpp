// Turns a function of the run into an expression node. Its return type says what kind of value it has.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "engine/graph/operand.hpp"

namespace simrun::engine {

template <class Read>
class Node final : public Expression {
public:
    Node(Read read, bool impersonal) : read_(std::move(read)), impersonal_(impersonal) {}

    bool is_same_for_all() const override { return impersonal_; }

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
    bool impersonal_;
};

template <class Read>
Operand node(Read read, bool impersonal = false) {
    return {std::make_shared<Node<Read>>(std::move(read), impersonal)};
}

}  // namespace simrun::engine
