// A compiled PLUS procedure: a flat list of instructions, in which IF, WHILE and GOTO have become jumps.
// One procedure calls another on a stack of our own, so an experiment can wait in the middle while a run goes on.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <optional>
#include <string>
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

struct Instruction {
    enum class Opcode { evaluate, set_local, set_global, jump, jump_unless, call, do_command, return_value };

    Opcode opcode;
    Operand operand;
    std::size_t target;  // a place in the frame, a name or an instruction
    Span span;
    CallSite call = {};
};

struct Procedure {
    std::string description;  // "in procedure LOAD"
    bool experiment = false;
    std::size_t argument_count = 0;
    std::size_t local_count = 0;
    std::vector<std::vector<Count>> matrix_sizes = {};
    std::vector<Instruction> instructions = {};  // the last one returns
};

// A call from outside any procedure, with those that it has made in turn.
class CallStack {
public:
    enum class Caller { expression, conduct };

    // The call must outlive it.
    CallStack(const CallSite& call, Caller caller) : call_(&call), caller_(caller) {}

    // Goes on until the procedure returns its value. Under CONDUCT it gives nothing instead after each DoCommand:
    // the Host is then to perform that command, and to call this again.
    std::optional<Value> resume(Run& run);

private:
    std::optional<Value> interpret(Run& run, CallGuard::Call& depth);
    void push_frame(Run& run, const CallSite& call);

    const CallSite* call_;
    Caller caller_;
    boost::container::small_vector<Frame, 2> frames_;
};

std::string wrong_argument_count(const std::string& name, std::size_t wanted, std::size_t given);

}  // namespace simrun::engine
