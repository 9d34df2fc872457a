#include "engine/graph/plus_code.hpp"

#include <functional>
#include <utility>

#include "engine/graph/traced_error.hpp"

namespace simrun::engine {
namespace {

// ---- Finding the procedure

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

[[noreturn]] void fail_to_call(const Run& run, NameId name, std::size_t argument_count, bool may_be_experiment) {
    const Procedure* procedure = run.procedures[name].get();
    if (procedure == nullptr) {
        fail("no procedure is named {}", run.names.text(name));
    }
    if (procedure->experiment && !may_be_experiment) {
        fail("{} is an experiment, so only CONDUCT can call it", run.names.text(name));
    }
    throw RunError(wrong_argument_count(run.names.text(name), procedure->argument_count, argument_count));
}

const Procedure& called(const Run& run, NameId name, std::size_t argument_count, bool may_be_experiment = false) {
    const Procedure* procedure = run.procedures[name].get();
    if (procedure == nullptr || (procedure->experiment && !may_be_experiment) ||
        procedure->argument_count != argument_count) {
        fail_to_call(run, name, argument_count, may_be_experiment);
    }
    return *procedure;
}

// ---- The short cuts
//
// Within the rate of an INTEGRATE, the solver must see each division, comparison and index. So those then have none.

[[gnu::noinline]] void set_local(Run& run, const Instruction& step) {
    run.frame.locals[step.target] = step.operand.value(run);
}

[[gnu::cold, gnu::noinline]] void compute_slowly(Run& run, const Instruction& step) {
    if (!step.left.in(run.frame.locals).is_specified() || !step.right.in(run.frame.locals).is_specified()) {
        static_cast<void>(step.operand.number(run));  // its message names the local
    }
    set_local(run, step);
}

template <class Compute>
[[gnu::always_inline]] inline void compute(Run& run, const Instruction& step, Value* locals, Compute operation) {
    const Value& left = step.left.in(locals);
    const Value& right = step.right.in(locals);
    const Value::Type type = Value::common_type(left, right);
    constexpr bool divides = std::is_same_v<Compute, std::divides<>>;
    if (type <= Value::Type::real && (!divides || (run.kinks == nullptr && right.plain_number() != 0))) [[likely]] {
        const double result = operation(left.plain_number(), right.plain_number());
        if (Value::is_small(result) || (type == Value::Type::real && std::isfinite(result))) [[likely]] {
            locals[step.target] = Value(divides ? Value::Type::real : type, result);
            return;
        }
    }
    compute_slowly(run, step);
}

template <class Compare>
[[gnu::always_inline]] inline bool holds(Run& run, const Instruction& step, const Value* locals, Compare compare) {
    const Value& left = step.left.in(locals);
    const Value& right = step.right.in(locals);
    if (Value::common_type(left, right) <= Value::Type::real && run.kinks == nullptr) [[likely]] {
        return compare(left.plain_number(), right.plain_number());
    }
    return step.operand.number(run) != 0;
}

// Null if there is no short cut to it.
[[gnu::always_inline]] inline Value* cell_of(const Run& run, Matrix* matrix, const Instruction& step,
                                             const Value* locals) {
    const Value& row = step.left.in(locals);
    const Value& column = step.right.in(locals);
    const bool is_plain =
        matrix != nullptr && Value::common_type(row, column) <= Value::Type::real && run.kinks == nullptr;
    return is_plain ? matrix->cells.find(row.plain_number(), column.plain_number()) : nullptr;
}

[[gnu::always_inline]] inline void read_cell(Run& run, const Instruction& step, Value* locals) {
    auto* matrix = static_cast<Matrix*>(run.bound(step.matrix));
    if (const Value* cell = cell_of(run, matrix, step, locals)) [[likely]] {
        locals[step.target] = *cell;
        run.chains.retry.read(*matrix);
    } else {
        set_local(run, step);
    }
}

[[gnu::always_inline]] inline void write_cell(Run& run, const Instruction& step, const Value* locals) {
    auto* matrix = static_cast<Matrix*>(run.bound(step.matrix));
    if (Value* cell = cell_of(run, matrix, step, locals); cell != nullptr && !run.frozen) [[likely]] {
        *cell = step.stored.in(locals);
        run.chains.changed(*matrix);
    } else {
        static_cast<void>(step.operand.value(run));
    }
}

[[gnu::cold, gnu::noinline]] double number_in_local(const Value& local, const std::string& name, Run& run) {
    if (!local.is_specified() && !name.empty()) {
        throw RunError(name + " is UNSPECIFIED: it has not been given a value", "give it a value before it is read");
    }
    return number_of(local, run);
}

}  // namespace

double LocalRead::number(Run& run) const {
    const Value& local = run.frame.locals[place_];
    return local.is_number() ? local.number() : number_in_local(local, name_, run);
}

std::string wrong_argument_count(const std::string& name, std::size_t wanted, std::size_t given) {
    return fmt::format("{} takes {} argument{}, but is given {}", name, wanted, wanted == 1 ? "" : "s", given);
}

// ---- Calling and returning

// The arguments are in place. Returns the first local.
[[gnu::always_inline]] inline Value* CallStack::push(const Procedure& procedure, std::size_t first_local) {
    if (locals_.size() < first_local + procedure.local_count) [[unlikely]] {
        locals_.resize(first_local + procedure.local_count);
    }
    Value* const locals = &locals_[first_local];
    for (std::size_t place = procedure.argument_count; place < procedure.named_count; ++place) {
        locals[place] = Value();
    }
    for (std::size_t left = procedure.matrix_sizes.size(); left > 0; --left) {
        matrices_.emplace_back(procedure.matrix_sizes[left - 1], Value());
    }
    calls_.push_back({&procedure, procedure.instructions.data(), first_local});
    return locals;
}

[[gnu::always_inline]] inline void CallStack::pop() {
    if (const Procedure& procedure = *calls_.back().procedure; !procedure.matrix_sizes.empty()) [[unlikely]] {
        matrices_.resize(matrices_.size() - procedure.matrix_sizes.size());
    }
    calls_.pop_back();
}

void CallStack::begin(Run& run) {
    for (const Operand& argument : first_call_->arguments) {
        locals_.push_back(argument.value(run));
    }
    const NameId name = first_call_->name != no_name ? first_call_->name : only_experiment(run);
    push(called(run, name, first_call_->arguments.size(), caller_ == Caller::conduct), 0);
}

std::optional<Value> CallStack::resume(Run& run) {
    CallGuard::Call depth(run.call_guard);
    try {
        if (calls_.empty()) {
            begin(run);
        } else {
            depth.deepen(static_cast<int>(calls_.size()) - 1);
        }
        const ScopedValue own_frame(run.frame, {&locals_[calls_.back().first_local], &matrices_});
        return interpret(run, depth) ? std::optional(std::move(locals_.front())) : std::nullopt;
    } catch (const RunError& error) {
        TracedError traced = TracedError::from(error);
        for (; !calls_.empty(); calls_.pop_back()) {
            traced.passes_through(calls_.back().next->span, calls_.back().procedure->description);
        }
        throw TracedError(std::move(traced));
    }
}

// ---- The loop

bool CallStack::interpret(Run& run, CallGuard::Call& depth) {
    using enum Instruction::Opcode;
    const Instruction* step = calls_.back().next;
    Value* locals = run.frame.locals;
    // Returns how many instructions to go on by.
    const auto jump_when = [&](bool condition) {
        if (condition != step->when) {
            return std::ptrdiff_t{1};
        }
        run.call_guard.spend();
        return step->target;
    };
    try {
        for (;;) {
            switch (step->opcode) {
            case evaluate:
                static_cast<void>(step->operand.value(run));
                break;
            case set_local:
                locals[step->target] = step->operand.value(run);
                break;
            case set_global:
                run.assign(static_cast<NameId>(step->target), step->operand.value(run));
                break;
            case jump:
                step += jump_when(true);
                continue;
            case jump_if:
                step += jump_when(step->operand.number(run) != 0);
                continue;
            case call: {
                run.call_guard.spend();
                depth.deepen(1);
                const Procedure& procedure = called(run, step->procedure, step->argument_count);
                calls_.back().next = step;
                locals = run.frame.locals = push(procedure, calls_.back().first_local + step->target);
                step = procedure.instructions.data();
                continue;
            }
            case do_command:
                if (caller_ == Caller::expression) {
                    run.host.do_command(step->operand.value(run).text());
                    break;
                }
                run.host.queue_command(step->operand.value(run).text());
                calls_.back().next = step + 1;
                return false;
            case finish:
                pop();
                if (calls_.empty()) {
                    return true;
                }
                depth.come_back();
                step = calls_.back().next;
                locals = run.frame.locals = locals - step->target;
                break;

            case copy:
                locals[step->target] = step->left.in(locals);
                break;
            case add:
                compute(run, *step, locals, std::plus());
                break;
            case subtract:
                compute(run, *step, locals, std::minus());
                break;
            case multiply:
                compute(run, *step, locals, std::multiplies());
                break;
            case divide:
                compute(run, *step, locals, std::divides());
                break;
            case read_cell:
                engine::read_cell(run, *step, locals);
                break;
            case write_cell:
                engine::write_cell(run, *step, locals);
                break;
            case jump_if_less:
                step += jump_when(holds(run, *step, locals, std::less()));
                continue;
            case jump_if_at_most:
                step += jump_when(holds(run, *step, locals, std::less_equal()));
                continue;
            case jump_if_equal:
                step += jump_when(holds(run, *step, locals, std::equal_to()));
                continue;
            default:
                __builtin_unreachable();
            }
            ++step;
        }
    } catch (const RunError&) {
        calls_.back().next = step;
        throw;
    }
}

}  // namespace simrun::engine
