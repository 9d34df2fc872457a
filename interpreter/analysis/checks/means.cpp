// The means that can be read off a model's text: constants, common distributions, and sums and products of them.
#include <algorithm>
#include <cmath>

#include "analysis/checks/outline.hpp"
#include "compiler/sna.hpp"

namespace simrun::analysis {
namespace {

// Definitions may refer to themselves, and each may use many others. These two keep the work small.
constexpr int deepest_definition = 4;
constexpr std::size_t most_terms = 8;

// Of a FUNCTION of type C or D whose argument is a random number: its points are a cumulative distribution.
std::optional<Mean> mean_of_function(const ast::Statement& function) {
    const ast::Expression* argument = operand_of(function, 'A');
    const ast::Expression* form = operand_of(function, 'B');
    const auto sna = argument != nullptr ? as_sna(*argument) : std::nullopt;
    const auto* type = form != nullptr ? std::get_if<ast::Word>(&form->node) : nullptr;
    if (!sna || sna->sna_class != "RN" || type == nullptr || !is_one_of(type->text.substr(0, 1), {"C", "D"})) {
        return std::nullopt;
    }
    double sum = 0;
    double share = 0;
    std::optional<double> last;
    for (const ast::Point& point : function.points) {
        const auto* x = std::get_if<ast::Number>(&point.x.node);
        const auto* y = std::get_if<ast::Number>(&point.y.node);
        if (x == nullptr || y == nullptr || x->value > 1) {
            return std::nullopt;
        }
        sum += (x->value - share) * (type->text.starts_with('C') ? (last.value_or(y->value) + y->value) / 2 : y->value);
        share = x->value;
        last = y->value;
    }
    return Mean{sum + (1 - share) * last.value_or(0), true};
}

}  // namespace

std::optional<Mean> Outline::mean(const ast::Expression& expression, int depth) const {
    if (const auto* number = std::get_if<ast::Number>(&expression.node)) {
        return Mean{number->value};
    }
    if (depth > deepest_definition) {
        return std::nullopt;
    }
    const auto mean_of_formula = [&](std::string_view verb, const std::string& name) {
        const ast::Statement* formula = definition(verb, name);
        const ast::Expression* body = formula != nullptr ? operand_of(*formula, 'A') : nullptr;
        return body != nullptr ? mean(*body, depth + 1) : std::nullopt;
    };
    if (const auto sna = as_sna(expression)) {
        const std::string& name = sna->specifier.text;
        if (sna->sna_class == "V" && !sna->indirect) {
            return mean_of_formula(definition("VARIABLE", name) != nullptr ? "VARIABLE" : "FVARIABLE", name);
        }
        const ast::Statement* function = sna->sna_class == "FN" ? definition("FUNCTION", name) : nullptr;
        return function != nullptr && !sna->indirect ? mean_of_function(*function) : std::nullopt;
    }
    if (const auto* word = std::get_if<ast::Word>(&expression.node)) {
        // An EQU draws once, and keeps what it drew.
        const std::optional<Mean> value = mean_of_formula("EQU", word->text);
        return value && !value->varies ? value : std::nullopt;
    }
    if (const auto* bracketed = std::get_if<ast::Bracketed>(&expression.node)) {
        return mean(bracketed->inner.front(), depth);
    }
    if (const auto* chain = std::get_if<ast::Chain>(&expression.node)) {
        return mean_of_chain(*chain, depth + 1);
    }
    const auto* call = std::get_if<ast::Call>(&expression.node);
    return call != nullptr ? mean_of_draw(*call, depth + 1) : std::nullopt;
}

// Draws are independent, so the mean of a product is the product of the means. That does not hold for a divisor.
std::optional<Mean> Outline::mean_of_chain(const ast::Chain& chain, int depth) const {
    using Operator = ast::BinaryOperator;
    double sum = 0;
    double product = 0;
    bool varies = false;
    for (std::size_t index = 0; index < chain.terms.size(); ++index) {
        const Operator op = index == 0 ? Operator::add : chain.operators[index - 1];
        const std::optional<Mean> term = index < most_terms ? mean(chain.terms[index], depth) : std::nullopt;
        if (!term) {
            return std::nullopt;
        }
        varies = varies || term->varies;
        if (op == Operator::add || op == Operator::subtract) {
            sum += product;
            product = op == Operator::add ? term->value : -term->value;
        } else if (op == Operator::multiply) {
            product *= term->value;
        } else if (op == Operator::divide && !term->varies) {
            product /= term->value;
        } else {
            return std::nullopt;
        }
    }
    return std::isfinite(sum + product) ? std::optional(Mean{sum + product, varies}) : std::nullopt;
}

std::optional<Mean> Outline::mean_of_draw(const ast::Call& call, int depth) const {
    const std::string& distribution = call.name.text;
    if (procedures_.contains(distribution) ||
        !is_one_of(distribution, {"EXPONENTIAL", "UNIFORM", "DUNIFORM", "TRIANGULAR", "NORMAL", "POISSON"})) {
        return std::nullopt;
    }
    std::vector<double> values;  // of the arguments after the stream
    double sum = 0;
    for (std::size_t index = 1; index < call.arguments.size(); ++index) {
        const std::optional<Mean> argument = mean(call.arguments[index], depth);
        if (!argument) {
            return std::nullopt;
        }
        sum += values.emplace_back(argument->value);
    }
    if (values.empty()) {
        return std::nullopt;
    }
    return Mean{distribution == "EXPONENTIAL" ? sum
                : distribution == "NORMAL"    ? values.front()
                                              : sum / values.size(),
                true};
}

}  // namespace simrun::analysis
