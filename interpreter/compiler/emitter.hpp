// Adds instructions to a procedure, and gives out its nameless locals.
//
// A call inside an expression becomes an instruction of its own, and so does arithmetic. `x = X$Sum + F(y - 1)` becomes
// `t1 = X$Sum; t2 = y - 1; t2 = F(t2); x = t1 + t2`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "compiler/context.hpp"
#include "engine/graph/plus_code.hpp"
#include "engine/graph/reference.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

class Emitter {
public:
    // The place of an instruction in its procedure.
    using Place = std::ptrdiff_t;

    Emitter(const Context& context, Procedure& procedure) : context_(context), procedure_(procedure) {}

    // Before each statement, and before its expressions are compiled.
    void begin_statement(Span span, std::span<const ast::Expression> values = {},
                         std::span<const ast::Expression> indices = {});

    // ---- Statements

    void evaluate(const Operand& expression);
    void set_local(std::size_t place, const Operand& value);
    void set_global(NameId name, const Operand& value);
    void set_cell(const CellRef& cell, const Operand& value);
    void finish(const Operand& result);

    // ---- Jumps. Each must be aimed.

    [[nodiscard]] Place here() const { return std::ssize(procedure_.instructions); }
    Place jump();
    Place jump_unless(const Operand& condition);
    // Adds a condition again, from its start to its jump. This time it jumps if the condition holds.
    Place repeat_condition(Place start, Place jump);
    void aim(Place jump, Place goal) { procedure_.instructions[jump].target = goal - jump; }

    // ---- Parts of expressions

    // If a call comes after the part, the part is evaluated first, and its value is kept.
    Operand in_order(const ast::Expression& part, const std::function<Operand()>& compile);
    Operand call(const CallSite& site);
    Operand do_command(const Operand& text);

private:
    Instruction& add(Instruction::Opcode opcode, const Operand& operand = {}, std::size_t target = 0);
    // Its two sides are first brought into locals, unless they are there or are numbers.
    Instruction& add_operation(Instruction::Opcode opcode, ast::BinaryOperator op, const Operand& left,
                               const Operand& right);
    Operand as_source(const Operand& operand);
    std::size_t new_temporary();
    [[nodiscard]] std::uint32_t last_call_in(const ast::Expression& expression) const;

    const Context& context_;
    Procedure& procedure_;
    Span statement_;
    std::uint32_t last_call_ = 0;  // where it begins in the text; 0 if there is none
    std::size_t next_temporary_ = 0;
};

}  // namespace simrun::compiler
