// A compiled PLUS procedure: a flat list of instructions, in which IF, WHILE and GOTO have become jumps.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/graph/operand.hpp"
#include "source/span.hpp"

namespace simrun::engine {

struct Instruction {
    enum class Action { evaluate, set_local, set_global, jump, jump_unless, give };

    Action action;
    Operand operand;
    std::size_t target;  // a place in the frame, a name or an instruction
    Span span;
};

class PlusCode final : public ValueExpression {
public:
    std::string description;  // "in procedure LOAD"
    std::size_t local_count = 0;
    std::vector<std::vector<Count>> matrix_sizes;
    std::vector<Instruction> instructions;  // the last one returns

    Value value(Run& run) const override;

private:
    Value perform(Run& run, const Instruction*& next) const;
};

}  // namespace simrun::engine
