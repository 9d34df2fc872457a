// A run-time error inside a variable, function or procedure, with the calls that led to it: a stack trace.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/operand.hpp"
#include "engine/kernel/run_error.hpp"
#include "source/diagnostic.hpp"

namespace simrun::engine {

class TracedError : public RunError {
public:
    explicit TracedError(const RunError& error) : RunError(error) {}

    // With the trail that the error has so far.
    static TracedError from(const RunError& error);
    void passes_through(Span span, const std::string& message);

    std::vector<Note> trail;  // the innermost first
};

// Throws the RunError that is being handled again, with one more place in its trail.
[[noreturn]] void rethrow_through(Span span, const std::string& message);

// The same value, but a run-time error inside it says that it happened there.
ExpressionPtr with_trail(Operand operand, Span span, std::string message);

}  // namespace simrun::engine
