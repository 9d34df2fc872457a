#include "compiler/components/constants.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "compiler/errors/cross_check.hpp"
#include "compiler/operators.hpp"
#include "compiler/sna.hpp"

namespace simrun::compiler {
namespace {

// Evaluation recurses through each parenthesis, argument and EQU. Stop long before the stack runs out.
constexpr int max_constant_depth = 400;

// Thrown at the part of an expression that has no value yet.
struct NotConstant {
    Span span;
    std::string cause;
    std::string help = "use numbers, counters, the parameters of a component, and names that have an EQU above";
};

}  // namespace

void Constants::note_last_item() {
    const std::vector<ast::Item>& items = *items_;
    const auto* statement = std::get_if<ast::Statement>(&items.back());
    if (statement != nullptr && statement->label && statement->verb.text == value_kind.defined_by) {
        definitions_.emplace(scopes_.resolve(*statement->label).name, items.size() - 1);
    }
}

std::optional<Count> Constants::index(const ast::Expression& expression, Count least) {
    try {
        const double value = evaluate(expression, std::numeric_limits<std::size_t>::max()).number();
        if (value >= static_cast<double>(least) && value <= largest_index && std::trunc(value) == value) {
            return static_cast<Count>(value);
        }
        diagnostics_.push_back(make_error(
            Code::array_error, expression.span,
            fmt::format("an index is a whole number from 0 to {}, but this is {}", largest_index, value),
            std::trunc(value) == value ? "check the ends of the range" : "to divide and drop the fraction, write \\"));
    } catch (const NotConstant& failure) {
        const bool is_inside = failure.span.file == expression.span.file &&
                               failure.span.begin >= expression.span.begin && failure.span.end <= expression.span.end;
        diagnostics_.push_back(make_error(Code::array_error, is_inside ? failure.span : expression.span,
                                          "an index or a size must be known before the run, but " + failure.cause,
                                          failure.help));
        if (!is_inside) {
            diagnostics_.back().notes.push_back({failure.span, "its value comes from here"});
        }
    }
    return std::nullopt;
}

Value Constants::evaluate(const ast::Expression& expression, std::size_t above) {
    const ScopedValue deeper(depth_, depth_ + 1);
    if (depth_ > max_constant_depth) {
        throw NotConstant{expression.span, fmt::format("this one is nested more than {} deep", max_constant_depth),
                          "give one of the names on the way a plain number"};
    }
    const Operand folded = fold(expression, above);
    if (!folded.is_constant()) {
        throw NotConstant{expression.span, "this cannot be computed", "look for a division by 0, or a huge number"};
    }
    return folded.constant_value();
}

// The operators are those of any expression, so a name has the same value here as in the run.
Operand Constants::fold(const ast::Expression& expression, std::size_t above) {
    const auto& syntax = expression.node;
    if (const auto* number = std::get_if<ast::Number>(&syntax)) {
        return Operand::literal(number->whole ? Value::integer(number->value) : Value::real(number->value));
    }
    if (as_sna(language_, expression)) {
        throw NotConstant{
            expression.span, "an SNA is read during the run",
            "to choose a member during the run, use a transition of kind X, or a FUNCTION that lists them"};
    }
    if (const auto* word = std::get_if<ast::Word>(&syntax)) {
        return Operand::literal(value_of(*word, above));
    }
    if (const auto* unary = std::get_if<ast::Unary>(&syntax)) {
        return combine(unary->op, Operand::literal(evaluate(unary->operand.front(), above)));
    }
    if (const auto* parenthesized = std::get_if<ast::Parenthesized>(&syntax)) {
        return Operand::literal(evaluate(parenthesized->inner.front(), above));
    }
    const auto* chain = std::get_if<ast::Chain>(&syntax);
    if (chain == nullptr) {
        throw NotConstant{expression.span, std::holds_alternative<ast::String>(syntax)
                                               ? "this is a string"
                                               : "calls and matrices are evaluated during the run"};
    }
    std::vector<Operand> terms;
    terms.reserve(chain->terms.size());
    for (const ast::Expression& term : chain->terms) {
        terms.push_back(Operand::literal(evaluate(term, above)));
    }
    return combine(chain->operators, terms);
}

Value Constants::value_of(const ast::Word& word, std::size_t above) {
    const Scopes::Meaning meaning = scopes_.resolve(word);
    if (const Scopes::Argument* argument = meaning.parameter) {
        if (!argument->constant) {
            argument->constant = evaluate(*argument->expression, above);
        }
        return *argument->constant;
    }
    const auto definition = definitions_.find(meaning.name);
    const bool is_below = definition != definitions_.end() && definition->second >= above;
    if (const auto known = scopes_.constants.find(meaning.name); known != scopes_.constants.end() && !is_below) {
        return known->second.value;
    }
    if (items_ == nullptr) {
        throw NotConstant{word.span, meaning.name + " can change",
                          "use numbers, and the names that the model itself uses for sizes and indices"};
    }
    if (definition == definitions_.end() || is_below) {
        NotConstant failure{word.span, fmt::format("{} has no EQU above", meaning.name)};
        if (meaning.name != word.text && definitions_.contains(word.text)) {
            failure.help = fmt::format("to use the model's own {0}, write GLOBAL {0} in the component", word.text);
        } else if (definition == definitions_.end()) {
            failure.help =
                fmt::format("give it one; or, if it counts the members, write the range as [{}=1..5]", word.text);
        }
        throw NotConstant(failure);
    }
    auto& statement = std::get<ast::Statement>((*items_)[definition->second]);
    if (statement.damaged || statement.operands.empty()) {
        throw NotConstant{word.span, fmt::format("the EQU of {} has an error", meaning.name), "correct that first"};
    }
    ast::Expression& formula = *statement.operands.front().value;
    if (const std::optional<double> given = override_for(*overrides_, meaning.name)) {
        formula.node = ast::Number{*given, std::trunc(*given) == *given};
    }
    Value value = evaluate(formula, definition->second);
    scopes_.constants.emplace(meaning.name, Scopes::Constant{value, statement.label->span});
    return value;
}

void refuse_to_change_constant(const Scopes::Constants& constants, const std::string& name, Span span,
                               Diagnostics& diagnostics) {
    if (const auto found = constants.find(name); found != constants.end() && found->second.label != span) {
        diagnostics.push_back(
            make_error(Code::changes_structure, span,
                       fmt::format("{} gives an array its size or an index, so it cannot get another value", name),
                       "change its first EQU", {{found->second.label, "that EQU is here"}}));
    }
}

}  // namespace simrun::compiler
