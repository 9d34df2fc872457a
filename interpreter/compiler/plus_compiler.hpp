// Turns the syntax of a PLUS procedure or experiment into instructions.
#pragma once

#include <memory>

#include "compiler/context.hpp"
#include "engine/graph/plus_code.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

std::shared_ptr<const Procedure> compile_procedure(Context& context, const ast::Procedure& procedure);

}  // namespace simrun::compiler
