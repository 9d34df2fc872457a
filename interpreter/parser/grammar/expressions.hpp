// The grammar of expressions, which operands, FUNCTION points and PLUS share.
#pragma once

#include "parser/grammar/tokens.hpp"

namespace simrun::parser::syntax {

// Terms with operators between them.
inline constexpr x3::rule<struct ExpressionId, ast::Expression> expression = "an expression";

// A factor, with any signs before it.
inline constexpr x3::rule<struct TermId, ast::Expression> term = "a value";

using ExpressionRule = std::remove_const_t<decltype(expression)>;
using TermRule = std::remove_const_t<decltype(term)>;
BOOST_SPIRIT_DECLARE(ExpressionRule, TermRule)

}  // namespace simrun::parser::syntax
