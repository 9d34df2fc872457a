// The library procedures of nets and events. Unlike the others, they take entities as a block's operands do.
#pragma once

#include <optional>

#include "compiler/expression_compiler.hpp"

namespace simrun::compiler {

// Nothing if the name is not one of them.
std::optional<Operand> compile_net_call(ExpressionCompiler& compiler, const ast::Call& call, Span span);

}  // namespace simrun::compiler
