// Goes through all the parts of a statement, a procedure or an expression.
#pragma once

#include <concepts>
#include <optional>
#include <variant>
#include <vector>

#include "namespaces.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

// Calls the visitor for each part that it can take, and then goes into what the visitor has left of that part.
template <class Visitor>
class SyntaxWalk {
public:
    explicit SyntaxWalk(Visitor& visitor) : visitor_(visitor) {}

    template <class... Parts>
    void all(Parts&... parts) {
        (one(parts), ...);
    }

private:
    template <class Part>
    void one(Part& part) {
        if constexpr (std::invocable<Visitor&, Part&>) {
            visitor_(part);
        }
        enter(part);
    }

    template <class T>
    void enter(std::vector<T>& list) {
        for (T& each : list) {
            one(each);
        }
    }
    template <class T>
    void enter(std::optional<T>& part) {
        if (part) {
            one(*part);
        }
    }
    template <class... Ts>
    void enter(std::variant<Ts...>& part) {
        std::visit([this](auto& each) { this->one(each); }, part);
    }

    void enter(Span& /*span*/) {}
    void enter(ast::Word& word) { all(word.span, word.subscripts); }
    void enter(ast::Subscript& subscript) { all(subscript.counter, subscript.bounds, subscript.span); }
    void enter(ast::Number& /*number*/) {}
    void enter(ast::String& /*string*/) {}
    void enter(ast::Sna& sna) { all(sna.sna_class, sna.specifier, sna.indices); }
    void enter(ast::Call& call) { all(call.name, call.arguments); }
    void enter(ast::Cell& cell) { all(cell.matrix, cell.indices); }
    void enter(ast::Unary& unary) { all(unary.operand); }
    void enter(ast::Chain& chain) { all(chain.terms); }
    void enter(ast::Parenthesized& parenthesized) { all(parenthesized.inner); }
    void enter(ast::Expression& expression) { all(expression.node, expression.span); }
    void enter(ast::Operand& operand) { all(operand.value, operand.list, operand.span); }
    void enter(ast::Point& point) { all(point.x, point.y); }
    void enter(ast::Statement& s) {
        all(s.label, s.verb, s.operator_word, s.operands, s.points, s.trailing_words, s.span);
    }
    void enter(ast::Procedure& procedure) { all(procedure.name, procedure.parameters, procedure.body); }
    void enter(ast::plus::Statement& statement) { all(statement.labels, statement.node, statement.span); }
    void enter(ast::plus::Assignment& assignment) { all(assignment.target, assignment.indices, assignment.value); }
    void enter(ast::plus::CallStatement& statement) { all(statement.call); }
    void enter(ast::plus::Compound& compound) { all(compound.statements); }
    void enter(ast::plus::If& choice) { all(choice.condition, choice.branches); }
    void enter(ast::plus::While& loop) { all(loop.condition, loop.body); }
    void enter(ast::plus::Goto& jump) { all(jump.label); }
    void enter(ast::plus::Return& result) { all(result.value); }
    void enter(ast::plus::Temporary& temporary) { all(temporary.names); }
    void enter(ast::plus::TemporaryMatrix& matrix) { all(matrix.name, matrix.sizes); }

    Visitor& visitor_;
};

template <class... Lambdas>
struct Overloaded : Lambdas... {
    using Lambdas::operator()...;
};

// Each lambda takes one kind of part.
template <class Part, class... Lambdas>
void walk(Part& part, Lambdas... lambdas) {
    Overloaded<Lambdas...> visitor{lambdas...};
    SyntaxWalk<Overloaded<Lambdas...>>(visitor).all(part);
}

}  // namespace simrun::compiler
