// Arithmetic on stored values, which keeps an integer an integer.
#pragma once

#include <utility>

#include "engine/graph/operand.hpp"

namespace simrun::engine {

// The result of adding, subtracting or multiplying `left` and `right`, with its proper type.
inline Value typed_result(double result, const Value& left, const Value& right) {
    return left.acts_as_integer() && right.acts_as_integer() ? Value::integer(result) : Value::real(finite(result));
}

// What ASSIGN, SAVEVALUE and MSAVEVALUE do. The suffix is '+', '-' or 0.
inline void update(Run& run, Value& target, char suffix, Value amount) {
    if (suffix == 0) {
        target = std::move(amount);
    } else {
        const double change = (suffix == '+' ? 1 : -1) * number_of(amount, run);
        target = typed_result(number_of(target, run) + change, target, amount);
    }
}

}  // namespace simrun::engine
