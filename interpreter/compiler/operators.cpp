#include "compiler/operators.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>

#include "engine/graph/node.hpp"
#include "engine/graph/operand.hpp"
#include "engine/run.hpp"

namespace simrun::compiler {
namespace {

using ast::BinaryOperator;

enum class Yields { real, integer, as_its_operands };

// An operator that is not smooth also takes the kinks of the rate that it is in, or null.
template <class Compute>
double compute(double left, double right, Kinks* kinks) {
    if constexpr (std::is_invocable_v<Compute, double, double, Kinks*>) {
        return Compute()(left, right, kinks);
    } else {
        return Compute()(left, right);
    }
}

// There is no run while literal numbers are folded.
template <Yields yields, class Compute>
[[gnu::always_inline]] inline Value apply(const Value& left, const Value& right, Run* run) {
    const double a = run != nullptr ? number_of(left, *run) : left.number();
    const double b = run != nullptr ? number_of(right, *run) : right.number();
    const double result = compute<Compute>(a, b, run != nullptr ? run->kinks : nullptr);
    if constexpr (yields == Yields::as_its_operands) {
        return typed_result(result, left, right);
    }
    return yields == Yields::integer ? Value::integer(result) : Value::real(finite(result));
}

double nonzero(double divisor) {
    if (divisor == 0) {
        fail("division by zero");
    }
    return divisor;
}

double quotient(double a, double b, Kinks* kinks) {
    if (kinks != nullptr) [[unlikely]] {
        kinks->show(Signal::Kind::divisor, b);
    }
    return a / nonzero(b);
}

struct Divides {
    double operator()(double a, double b, Kinks* kinks) const { return quotient(a, b, kinks); }
};

// By a number other than 0, which needs no check and can hide no peak.
using DividesPlainly = std::divides<>;

// Draws are independent, so the mean of a product is the product of the means. That does not hold for a divisor.
template <class Compute>
std::optional<Mean> combine_means(std::optional<Mean> left, std::optional<Mean> right) {
    if (!left || !right) {
        return std::nullopt;
    }
    if constexpr (std::is_same_v<Compute, std::plus<>> || std::is_same_v<Compute, std::minus<>> ||
                  std::is_same_v<Compute, std::multiplies<>>) {
        return Mean{Compute()(left->value, right->value), left->varies || right->varies};
    }
    const bool divides =
        (std::is_same_v<Compute, Divides> || std::is_same_v<Compute, DividesPlainly>)&&!right->varies &&
        right->value != 0;
    return divides ? std::optional(Mean{left->value / right->value, left->varies}) : std::nullopt;
}

template <Yields yields, class Compute>
class Binary final : public Operation {
public:
    using Operation::Operation;

    std::optional<Mean> mean(Means& means) const override {
        return combine_means<Compute>(means.of(left), means.of(right));
    }

    double number(Run& run) const override {
        const double a = left.number(run);
        const double b = right.number(run);
        const double result = compute<Compute>(a, b, run.kinks);
        return yields == Yields::integer ? result : finite(result);
    }

    Value value(Run& run) const override {
        if constexpr (yields == Yields::as_its_operands) {
            const Value a = left.value(run);
            return apply<yields, Compute>(a, right.value(run), &run);
        }
        return yields == Yields::integer ? Value::integer(number(run)) : Value::real(number(run));
    }
};

struct Operator {
    int level;  // a higher one binds more tightly
    Value (*apply)(const Value&, const Value&, Run*);
    std::optional<Mean> (*mean)(std::optional<Mean>, std::optional<Mean>);
    ExpressionPtr (*make)(BinaryOperator, const Operand&, const Operand&);
};

template <Yields yields, class Compute>
Operator operator_of(int level, Compute /*compute*/) {
    return {level, apply<yields, Compute>, combine_means<Compute>,
            [](BinaryOperator op, const Operand& left, const Operand& right) -> ExpressionPtr {
                return std::make_shared<Binary<yields, Compute>>(op, left, right);
            }};
}

template <class Compare>
Operator comparison(int level, Compare /*compare*/) {
    const auto holds = [](double a, double b, Kinks* kinks) {
        return kinks != nullptr ? Compare()(kinks->sign(a, b), 0.0) : Compare()(a, b);
    };
    using Holds = std::remove_const_t<decltype(holds)>;
    return {level, apply<Yields::integer, Holds>, combine_means<Holds>,
            [](BinaryOperator op, const Operand& left, const Operand& right) -> ExpressionPtr {
                const auto toss = Toss::between(left, right);
                if (!toss) {
                    return std::make_shared<Binary<Yields::integer, Holds>>(op, left, right);
                }
                const auto tossed = [left, right, toss = *toss](Run& run) {
                    const double a = left.number(run);
                    return toss.holds(run, a, right.number(run), Compare());
                };
                return node(tossed).expression();
            }};
}

double whole_quotient(double a, double b, Kinks* kinks) {
    b = nonzero(std::trunc(held_whole_part(kinks, b)));
    // It changes only when the quotient does, and not at every whole number of the dividend.
    if (kinks != nullptr) [[unlikely]] {
        return kinks->whole_part(a / b);
    }
    const Count result = truncated(a) / truncated(b);
    return static_cast<double>(result);
}

double whole_remainder(double a, double b, Kinks* kinks) {
    a = held_whole_part(kinks, a);
    b = held_whole_part(kinks, b);
    if (b < 1) {
        fail("the modulus of @ is {}, but must be 1 or more", b);
    }
    return static_cast<double>(truncated(a) % truncated(b));
}

double power(double base, double exponent, Kinks* kinks) {
    if (kinks != nullptr) [[unlikely]] {
        const bool is_root = exponent > 0 && exponent != std::trunc(exponent);
        const double radicand = kinks->radicand(is_root ? base : 0);
        base = is_root ? radicand : base;
        kinks->show(Signal::Kind::divisor, exponent < 0 ? base : 1);
        // A bell curve may be written as a power of 2.718 instead of with Exp.
        kinks->show(Signal::Kind::exponent, base > 0 ? exponent * std::log(base) : 0);
    }
    const double result = std::pow(base, exponent);
    if (std::isnan(result)) {
        fail("{}^{} is not a real number", base, exponent);
    }
    return result;
}

constexpr int loosest_level = 1;
constexpr int power_level = 8;

Operator operator_for(BinaryOperator op) {
    switch (op) {
    case BinaryOperator::power:
        return operator_of<Yields::real>(power_level, [](double a, double b, Kinks* in) { return power(a, b, in); });
    case BinaryOperator::multiply:
        return operator_of<Yields::as_its_operands>(7, std::multiplies());
    case BinaryOperator::divide:
        return operator_of<Yields::real>(7, Divides());
    case BinaryOperator::integer_divide:
        return operator_of<Yields::integer>(7, [](double a, double b, Kinks* in) { return whole_quotient(a, b, in); });
    case BinaryOperator::remainder:
        return operator_of<Yields::integer>(6, [](double a, double b, Kinks* in) { return whole_remainder(a, b, in); });
    case BinaryOperator::add:
        return operator_of<Yields::as_its_operands>(5, std::plus());
    case BinaryOperator::subtract:
        return operator_of<Yields::as_its_operands>(5, std::minus());
    case BinaryOperator::less:
        return comparison(4, std::less());
    case BinaryOperator::less_equal:
        return comparison(4, std::less_equal());
    case BinaryOperator::greater:
        return comparison(4, std::greater());
    case BinaryOperator::greater_equal:
        return comparison(4, std::greater_equal());
    case BinaryOperator::equal:
        return comparison(3, std::equal_to());
    case BinaryOperator::not_equal:
        return comparison(3, std::not_equal_to());
    case BinaryOperator::logical_and:
        return operator_of<Yields::integer>(2, [](double a, double b) { return a != 0 && b != 0; });
    default:
        return operator_of<Yields::integer>(loosest_level, [](double a, double b) { return a != 0 || b != 0; });
    }
}

// Many terms on one level. As a tree they would be deep enough to overflow the stack.
class Series final : public ValueExpression {
public:
    Series(const std::vector<BinaryOperator>& operators, std::vector<Operand> terms) : terms_(std::move(terms)) {
        std::ranges::transform(operators, std::back_inserter(operators_), operator_for);
    }

    Value value(Run& run) const override {
        if (operators_.front().level == power_level) {
            return from_the_right(run);
        }
        Value result = terms_.front().value(run);
        for (std::size_t i = 0; i < operators_.size(); ++i) {
            result = operators_[i].apply(result, terms_[i + 1].value(run), &run);
        }
        return result;
    }

    void list_inputs(Run& run, Inputs& inputs, Sense /*sense*/) const override {
        for (const Operand& term : terms_) {
            term.list_inputs(run, inputs);
        }
    }

    std::optional<Mean> mean(Means& means) const override {
        std::optional<Mean> result = means.of(terms_.front());
        for (std::size_t i = 0; i < operators_.size(); ++i) {
            result = operators_[i].mean(result, means.of(terms_[i + 1]));
        }
        return result;
    }

private:
    Value from_the_right(Run& run) const {
        std::vector<Value> values;
        values.reserve(terms_.size());
        for (const Operand& term : terms_) {
            values.push_back(term.value(run));
        }
        for (std::size_t i = operators_.size(); i-- > 0;) {
            values[i] = operators_[i].apply(values[i], values[i + 1], &run);
        }
        return values.front();
    }

    std::vector<Operator> operators_;
    std::vector<Operand> terms_;
};

Operand join_level(const std::vector<BinaryOperator>& operators, std::vector<Operand> terms) {
    const std::size_t longest_tree = !operators.empty() && operators.front() == BinaryOperator::power ? 1 : 6;
    if (operators.size() > longest_tree) {
        return {std::make_shared<Series>(operators, std::move(terms))};
    }
    Operand result = terms.front();
    for (std::size_t i = 0; i < operators.size(); ++i) {
        result = combine(operators[i], result, terms[i + 1]);
    }
    return result;
}

// Takes, from `next` on, the terms that operators of this level or tighter ones join.
Operand take_level(int level, const std::vector<BinaryOperator>& operators, const std::vector<Operand>& terms,
                   std::size_t& next) {
    if (level > power_level) {
        return terms[next];
    }
    std::vector<BinaryOperator> joiners;
    std::vector<Operand> parts{take_level(level + 1, operators, terms, next)};
    while (next < operators.size() && operator_for(operators[next]).level == level) {
        joiners.push_back(operators[next++]);
        parts.push_back(take_level(level + 1, operators, terms, next));
    }
    return join_level(joiners, std::move(parts));
}

// `sense` is that of the operation. Rounding never turns an order round, so these hold for computed values too.
std::pair<Sense, Sense> senses_of_operands(const Operation& operation, Sense sense) {
    const auto scaled_by = [&](const Operand& factor) {
        const bool is_known = factor.is_constant() && factor.constant_value().is_number();
        return !is_known ? Sense::any : factor.constant() < 0 ? reversed(sense) : sense;
    };
    const auto as_truth = [&](const Operand& part) { return gives_one_or_zero(part) ? sense : Sense::any; };
    switch (operation.op) {
    case BinaryOperator::add:
        return {sense, sense};
    case BinaryOperator::subtract:
    case BinaryOperator::greater:
    case BinaryOperator::greater_equal:
        return {sense, reversed(sense)};
    case BinaryOperator::less:
    case BinaryOperator::less_equal:
        return {reversed(sense), sense};
    case BinaryOperator::multiply:
        return {scaled_by(operation.right), scaled_by(operation.left)};
    case BinaryOperator::divide:
        return {scaled_by(operation.right), Sense::any};
    case BinaryOperator::logical_and:
    case BinaryOperator::logical_or:
        return {as_truth(operation.left), as_truth(operation.right)};
    default:
        return {Sense::any, Sense::any};
    }
}

}  // namespace

bool gives_one_or_zero(const Operand& operand) {
    const auto* operation = dynamic_cast<const Operation*>(operand.expression().get());
    return operation != nullptr && operator_for(operation->op).level <= operator_for(BinaryOperator::less).level;
}

void Operation::list_inputs(Run& run, Inputs& inputs, Sense sense) const {
    const auto [of_left, of_right] = senses_of_operands(*this, sense);
    left.list_inputs(run, inputs, of_left);
    right.list_inputs(run, inputs, of_right);
}

// Literals are computed now, unless that fails: then the error must end only a run that reaches it.
Operand combine(BinaryOperator op, const Operand& left, const Operand& right) {
    const Operator found = operator_for(op);
    if (left.is_constant() && right.is_constant()) {
        try {
            return Operand::literal(found.apply(left.constant_value(), right.constant_value(), nullptr));
        } catch (const RunError&) {
            return found.make(op, left, right);
        }
    }
    if (op == BinaryOperator::divide && right.is_constant() && right.constant() != 0) {
        return {std::make_shared<Binary<Yields::real, DividesPlainly>>(op, left, right)};
    }
    return found.make(op, left, right);
}

Operand combine(ast::UnaryOperator op, const Operand& operand) {
    const Operand zero = Operand::literal(Value::integer(0));
    switch (op) {
    case ast::UnaryOperator::minus:
        return combine(BinaryOperator::subtract, zero, operand);
    case ast::UnaryOperator::plus:
        return combine(BinaryOperator::add, zero, operand);
    default:
        return combine(BinaryOperator::equal, zero, operand);
    }
}

Operand combine(const std::vector<BinaryOperator>& operators, const std::vector<Operand>& terms) {
    std::size_t next = 0;
    return take_level(loosest_level, operators, terms, next);
}

}  // namespace simrun::compiler
