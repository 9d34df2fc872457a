// Calls to the model's own procedures and to the library.
#pragma once

#include "compiler/expression_compiler.hpp"

namespace simrun::compiler {

// A procedure of the model hides a library procedure of the same name.
Operand compile_call(ExpressionCompiler& compiler, const ast::Call& call, Span span);

// A call to a procedure or an experiment of the model, which a CallStack can then perform.
CallSite compile_call_site(ExpressionCompiler& compiler, const ast::Call& call, Span span);

// True if, in a procedure, the call is an instruction of its own.
bool becomes_instruction(const Context& context, const ast::Call& call);

}  // namespace simrun::compiler
