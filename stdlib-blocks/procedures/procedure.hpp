// Makes a library procedure of a plain function. The function's types say how arguments and result are converted:
// double is a real, Count an integer, std::string or Text a string and Value anything. It may take the Run first.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "compiler/language.hpp"

namespace simrun::stdlib {
namespace binding {

// Keeps a Text alive for the length of the call.
struct HeldText {
    Value value;

    operator const Text&() const { return value.shared_text(); }
};

template <class T>
auto evaluate(const Operand& argument, Run& run) {
    if constexpr (std::is_same_v<T, Text>) {
        Value value = argument.value(run);
        return HeldText{value.is_string() ? std::move(value) : Value::string(value.text())};
    } else if constexpr (std::is_same_v<T, double>) {
        return argument.number(run);
    } else if constexpr (std::is_same_v<T, Count>) {
        return argument.whole(run);
    } else if constexpr (std::is_same_v<T, std::string>) {
        return argument.value(run).text();
    } else {
        return argument.value(run);
    }
}

template <class T>
Value as_value(T result) {
    if constexpr (std::is_same_v<T, double>) {
        return Value::real(result);
    } else if constexpr (std::is_same_v<T, Count>) {
        return Value::integer(static_cast<double>(result));
    } else if constexpr (std::is_same_v<T, std::string>) {
        return Value::string(std::move(result));
    } else {
        return result;
    }
}

template <auto function, class... Parameters>
class Call : public Expression {
public:
    static constexpr std::size_t arity = sizeof...(Parameters);

    explicit Call(std::vector<Operand> arguments) { std::ranges::move(arguments, arguments_.begin()); }

    double number(Run& run) const override { return number_of(call(run, std::make_index_sequence<arity>()), run); }
    Value value(Run& run) const override { return call(run, std::make_index_sequence<arity>()); }

private:
    template <std::size_t... index>
    [[gnu::always_inline]] Value call(Run& run, std::index_sequence<index...> /*indices*/) const {
        // Arguments may draw random numbers. C++ evaluates those in braces from left to right, but not those in
        // parentheses.
        std::tuple<decltype(evaluate<Parameters>(arguments_[index], run))...> values{
            evaluate<Parameters>(arguments_[index], run)...};
        if constexpr (std::is_invocable_v<decltype(function), Run&, Parameters...>) {
            return as_value(function(run, std::move(std::get<index>(values))...));
        } else {
            return as_value(function(std::move(std::get<index>(values))...));
        }
    }

protected:
    std::array<Operand, arity> arguments_;
};

// For a function whose result follows from its arguments alone.
template <class Node>
class Pure final : public Node {
public:
    using Node::Node;

    void list_inputs(Run& run, Inputs& inputs, Sense /*sense*/) const override {
        for (const Operand& argument : this->arguments_) {
            argument.list_inputs(run, inputs, Sense::any);
        }
    }
};

// Only declared: their return types are the node for a function.
template <auto function, class Result, class... Parameters>
Call<function, std::decay_t<Parameters>...> node_for(Result (*)(Parameters...));
template <auto function, class Result, class... Parameters>
Call<function, std::decay_t<Parameters>...> node_for(Result (*)(Run&, Parameters...));

}  // namespace binding

template <class Node>
ExpressionPtr make_node(std::vector<Operand> arguments) {
    return std::make_shared<Node>(std::move(arguments));
}

template <auto function>
LibraryProcedure procedure(std::vector<LibraryProcedure::Parameter> parameters,
                           LibraryProcedure::Effect effect = LibraryProcedure::Effect::none) {
    using Node = decltype(binding::node_for<function>(function));
    assert(parameters.size() == Node::arity && "each parameter has a name");
    return {std::move(parameters), make_node<Node>, effect};
}

template <auto function>
LibraryProcedure pure_procedure(std::vector<LibraryProcedure::Parameter> parameters) {
    return {std::move(parameters), make_node<binding::Pure<decltype(binding::node_for<function>(function))>>};
}

inline LibraryProcedure refused(std::vector<LibraryProcedure::Parameter> parameters, std::string reason) {
    return {.parameters = std::move(parameters), .compile = nullptr, .refusal = std::move(reason)};
}

// For an argument that numbers a stream, a parameter or an entity.
inline EntityNumber entity_number(Count number, std::string_view parameter, std::string_view procedure_name) {
    constexpr EntityNumber largest = std::numeric_limits<EntityNumber>::max();
    if (number < 1 || number > largest) {
        fail("the {} of {} is {}, but must be from 1 to {}", parameter, procedure_name, number, largest);
    }
    return static_cast<EntityNumber>(number);
}

}  // namespace simrun::stdlib
