// A compiled PLUS procedure: a flat list of instructions, in which IF, WHILE and GOTO have become jumps.
// One procedure calls another on a stack of our own, so an experiment can wait in the middle while a run goes on.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/graph/operand.hpp"
#include "engine/run.hpp"
#include "source/span.hpp"

namespace simrun::engine {

// The procedure is looked up at each call, because a later definition replaces it.
struct CallSite {
    NameId name = no_name;  // in a CONDUCT, no_name stands for the model's only experiment
    std::vector<Operand> arguments = {};
};

// An argument, a TEMPORARY, or a nameless local that holds a part of an expression.
class LocalRead final : public Expression {
public:
    explicit LocalRead(std::size_t place, std::string name = {}) : place_(place), name_(std::move(name)) {}

    // Null unless the operand is just that.
    static const LocalRead* behind(const Operand& operand) {
        return dynamic_cast<const LocalRead*>(operand.expression().get());
    }
    [[nodiscard]] std::size_t place() const { return place_; }

    double number(Run& run) const override;
    Value value(Run& run) const override { return run.frame.locals[place_]; }

private:
    std::size_t place_;
    std::string name_;
};

// An instruction evaluates its `operand`. The opcodes in the second group do the same as one in the first, but have a
// short cut: if their sources hold plain numbers, they compute the result themselves. So only expressions need to know
// of strings, overflow and messages. With the short cuts, loops and calls are three times as fast.
struct Instruction {
    enum class Opcode : std::uint8_t {
        evaluate,
        set_local,
        set_global,
        jump,
        jump_if,
        call,  // its arguments are the locals from `target` on, and its result replaces the first
        do_command,
        finish,  // the result is local 0

        copy,
        add,
        subtract,
        multiply,
        divide,
        read_cell,
        write_cell,
        jump_if_less,
        jump_if_at_most,
        jump_if_equal,
    };

    // A number that is written in the model, or else a local.
    struct Source {
        Value literal = {};
        std::size_t place = 0;

        [[nodiscard, gnu::always_inline]] const Value& in(const Value* locals) const {
            return literal.is_specified() ? literal : locals[place];
        }
    };

    Opcode opcode;
    bool when = true;           // what a condition must be for the jump to be made
    std::ptrdiff_t target = 0;  // a local, a name, or how many instructions to jump
    Source left = {};           // or the row
    Source right = {};          // or the column
    Source stored = {};         // in a cell
    Slot matrix = 0;
    NameId procedure = no_name;
    std::size_t argument_count = 0;
    Operand operand = {};
    Span span = {};
};

struct Procedure {
    std::string description;  // "in procedure LOAD"
    bool experiment = false;
    std::size_t argument_count = 0;
    std::size_t named_count = 0;  // of the locals: the arguments, and then each TEMPORARY
    std::size_t local_count = 1;
    std::vector<std::vector<Count>> matrix_sizes = {};
    std::vector<Instruction> instructions = {};  // the last one finishes
};

// A call from outside any procedure, with those that it has made in turn.
class CallStack {
public:
    enum class Caller { expression, conduct };

    // The call must outlive it.
    CallStack(const CallSite& call, Caller caller) : first_call_(&call), caller_(caller) {}

    // Goes on until the procedure returns its value. Under CONDUCT it gives nothing instead after each DoCommand:
    // the Host is then to perform that command, and to call this again.
    std::optional<Value> resume(Run& run);

private:
    struct Call {
        const Procedure* procedure;
        const Instruction* next;  // brought up to date only when it calls, waits or fails
        std::size_t first_local;
    };

    void begin(Run& run);
    Value* push(const Procedure& procedure, std::size_t first_local);
    void pop();
    // False if it must wait.
    bool interpret(Run& run, CallGuard::Call& depth);

    const CallSite* first_call_;
    Caller caller_;
    boost::container::small_vector<Call, 4> calls_;
    // A call's locals begin at its caller's first free one, so arguments and results need no copying.
    boost::container::small_vector<Value, 16> locals_;
    std::vector<Cells> matrices_;
};

std::string wrong_argument_count(const std::string& name, std::size_t wanted, std::size_t given);

}  // namespace simrun::engine
