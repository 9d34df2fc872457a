#include "engine/graph/plus_code.hpp"

#include "engine/graph/traced_error.hpp"
#include "engine/run.hpp"

namespace simrun::engine {

Value PlusCode::value(Run& run) const {
    run.frame->locals.resize(local_count);
    for (const std::vector<Count>& sizes : matrix_sizes) {
        run.frame->matrices.emplace_back(sizes, Value());
    }
    const Instruction* next = instructions.data();
    try {
        return perform(run, next);
    } catch (const RunError&) {
        rethrow_through(next->span, description);
    }
}

Value PlusCode::perform(Run& run, const Instruction*& next) const {
    using Action = Instruction::Action;
    for (;;) {
        const Instruction& instruction = *next;
        switch (instruction.action) {
        case Action::evaluate:
            static_cast<void>(instruction.operand.value(run));
            break;
        case Action::set_local:
            run.frame->locals[instruction.target] = instruction.operand.value(run);
            break;
        case Action::set_global:
            run.assign(static_cast<NameId>(instruction.target), instruction.operand.value(run));
            break;
        case Action::jump_unless:
            if (instruction.operand.number(run) != 0) {
                break;
            }
            [[fallthrough]];
        case Action::jump:
            run.call_guard.spend();
            next = &instructions[instruction.target];
            continue;
        case Action::give:
            return instruction.operand.value(run);
        }
        ++next;
    }
}

}  // namespace simrun::engine
