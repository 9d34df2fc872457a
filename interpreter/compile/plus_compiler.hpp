// Turns the syntax of a PLUS procedure or experiment into instructions.
#pragma once

#include <memory>

#include "compile/context.hpp"
#include "syntax/ast.hpp"

namespace simrun {

std::shared_ptr<const Procedure> compile_procedure(Context& context, const ast::Procedure& procedure);

}  // namespace simrun
