#include "parser/ast.hpp"

namespace simrun::parser::ast {

std::vector<const Expression*> subexpressions(const Expression& expression) {
    std::vector<const Expression*> found;
    const auto add = [&]<class Kind>(std::vector<Expression> Kind::*member) {
        if (const Kind* node = std::get_if<Kind>(&expression.node)) {
            for (const Expression& inner : node->*member) {
                found.push_back(&inner);
            }
        }
    };
    add(&Sna::indices);
    add(&Call::arguments);
    add(&Cell::indices);
    add(&Unary::operand);
    add(&Chain::terms);
    add(&Bracketed::inner);
    return found;
}

}  // namespace simrun::parser::ast
