// Calls to the model's own procedures and to the library.
#pragma once

#include "compiler/expression_compiler.hpp"

namespace simrun::compiler {

// A procedure of the model hides a library procedure of the same name.
Operand compile_call(ExpressionCompiler& compiler, const ast::Call& call, Span span);

// The call in a CONDUCT, the only place from which an experiment may be called.
CallSite compile_experiment_call(ExpressionCompiler& compiler, const ast::Call& call, Span span);

// True if, in a procedure, the call is an instruction of its own.
bool becomes_instruction(const Context& context, const ast::Call& call);

}  // namespace simrun::compiler
