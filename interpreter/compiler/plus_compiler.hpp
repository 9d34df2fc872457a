// Turns the syntax of a PLUS procedure or experiment into instructions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "compiler/expression_compiler.hpp"

namespace simrun::compiler {

std::shared_ptr<const Procedure> compile_procedure(Context& context, const ast::Procedure& procedure);

// Adds instructions to a procedure. A call inside an expression becomes an instruction of its own, which leaves its
// result in a temporary. So `x = X$Sum + F(2)` is compiled as `t1 = X$Sum; t2 = F(2); x = t1 + t2`.
class Emitter {
public:
    Emitter(const Context& context, const Locals& locals, Procedure& procedure)
        : context_(context), locals_(locals), procedure_(procedure) {}

    // Before the expressions of each statement are compiled.
    void begin_statement(Span span, const ast::Expression& value, std::span<const ast::Expression> indices = {});
    // Returns the place of the instruction.
    std::size_t add(Instruction::Opcode opcode, Operand operand, std::size_t target, Span span);

    // Compiles a part of an expression. If a call comes after it, it is evaluated first, and its value is kept.
    Operand in_order(const ast::Expression& part, const std::function<Operand()>& compile);
    Operand call(CallSite site);
    Operand do_command(Operand text);

private:
    [[nodiscard]] std::uint32_t last_call_in(const ast::Expression& expression) const;
    std::size_t new_temporary();

    const Context& context_;
    const Locals& locals_;
    Procedure& procedure_;
    Span statement_;
    std::uint32_t last_call_ = 0;  // where it begins in the text; 0 if there is none
    std::size_t next_temporary_ = 0;
};

}  // namespace simrun::compiler
