#include "engine/graph/plus_code.hpp"

#include <utility>

#include "engine/graph/traced_error.hpp"

namespace simrun::engine {
namespace {

NameId only_experiment(const Run& run) {
    std::vector<NameId> experiments;
    for (NameId name = 0; name < run.procedures.size(); ++name) {
        if (run.procedures[name] && run.procedures[name]->experiment) {
            experiments.push_back(name);
        }
    }
    if (experiments.size() != 1) {
        throw RunError(fmt::format("the model has {} experiments", experiments.size()),
                       "define one with EXPERIMENT and name it, as in CONDUCT Trial()");
    }
    return experiments.front();
}

const Procedure& called_by(const Run& run, const CallSite& call, bool may_be_experiment) {
    const NameId name = call.name != no_name ? call.name : only_experiment(run);
    const Procedure* procedure = run.procedures[name].get();
    if (procedure == nullptr) {
        fail("no procedure is named {}", run.names.text(name));
    }
    if (procedure->experiment && !may_be_experiment) {
        fail("{} is an experiment, so only CONDUCT can call it", run.names.text(name));
    }
    if (procedure->argument_count != call.arguments.size()) {
        throw RunError(wrong_argument_count(run.names.text(name), procedure->argument_count, call.arguments.size()));
    }
    return *procedure;
}

}  // namespace

std::string wrong_argument_count(const std::string& name, std::size_t wanted, std::size_t given) {
    return fmt::format("{} takes {} argument{}, but is given {}", name, wanted, wanted == 1 ? "" : "s", given);
}

std::optional<Value> CallStack::resume(Run& run) {
    CallGuard::Call depth(run.call_guard);
    const ScopedValue callers_frame(run.frame, run.frame);
    try {
        if (frames_.empty()) {
            push_frame(run, *call_);
        } else {
            depth.deepen(static_cast<int>(frames_.size()) - 1);
            run.frame = &frames_.back();
        }
        return interpret(run, depth);
    } catch (const RunError& error) {
        TracedError traced = TracedError::from(error);
        for (; !frames_.empty(); frames_.pop_back()) {
            if (const Frame& frame = frames_.back(); frame.procedure != nullptr) {
                traced.passes_through(frame.next->span, frame.procedure->description);
            }
        }
        throw TracedError(std::move(traced));
    }
}

void CallStack::push_frame(Run& run, const CallSite& call) {
    Frame& frame = frames_.emplace_back();
    if (frames_.size() > 1) {
        run.frame = &frame - 1;  // the arguments are the caller's, and its frame may just have moved
    }
    for (const Operand& argument : call.arguments) {
        frame.locals.push_back(argument.value(run));
    }
    const Procedure& procedure = called_by(run, call, caller_ == Caller::conduct && frames_.size() == 1);
    frame.locals.resize(procedure.local_count);
    for (const std::vector<Count>& sizes : procedure.matrix_sizes) {
        frame.matrices.emplace_back(sizes, Value());
    }
    frame.procedure = &procedure;
    frame.next = procedure.instructions.data();
    run.frame = &frame;
}

std::optional<Value> CallStack::interpret(Run& run, CallGuard::Call& depth) {
    using Opcode = Instruction::Opcode;
    for (Frame* frame = run.frame;;) {
        const Instruction& instruction = *frame->next;
        switch (instruction.opcode) {
        case Opcode::evaluate:
            static_cast<void>(instruction.operand.value(run));
            break;
        case Opcode::set_local:
            frame->locals[instruction.target] = instruction.operand.value(run);
            break;
        case Opcode::set_global:
            run.assign(static_cast<NameId>(instruction.target), instruction.operand.value(run));
            break;
        case Opcode::jump_unless:
            if (instruction.operand.number(run) != 0) {
                break;
            }
            [[fallthrough]];
        case Opcode::jump:
            run.call_guard.spend();
            frame->next = &frame->procedure->instructions[instruction.target];
            continue;
        case Opcode::call:
            run.call_guard.spend();
            depth.deepen(1);
            push_frame(run, instruction.call);
            frame = run.frame;
            continue;
        case Opcode::do_command:
            if (caller_ == Caller::expression) {
                run.host.do_command(instruction.operand.value(run).text());
                break;
            }
            run.host.queue_command(instruction.operand.value(run).text());
            ++frame->next;
            return std::nullopt;
        case Opcode::return_value:
            Value result = instruction.operand.value(run);
            frames_.pop_back();
            if (frames_.empty()) {
                return result;
            }
            depth.deepen(-1);
            frame = run.frame = &frames_.back();
            frame->locals[frame->next->target] = std::move(result);
            break;
        }
        ++frame->next;
    }
}

}  // namespace simrun::engine
