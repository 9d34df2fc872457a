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

// The same value as its operand, but a run-time error inside it says that it happened there.
class Trailed final : public Expression {
public:
    Trailed(Operand operand, Span span, std::string message)
        : operand_(std::move(operand)), span_(span), message_(std::move(message)) {}

    [[gnu::always_inline]] double number(Run& run) const override {
        try {
            return operand_.number(run);
        } catch (const RunError&) {
            rethrow_through(span_, message_);
        }
    }

    [[gnu::always_inline]] Value value(Run& run) const override {
        try {
            return operand_.value(run);
        } catch (const RunError&) {
            rethrow_through(span_, message_);
        }
    }

    // For an error that is found later, in what it gave.
    [[noreturn]] void fail_with(const RunError& error) const;

    void list_inputs(Run& run, Inputs& inputs, Sense sense) const override { operand_.list_inputs(run, inputs, sense); }
    std::optional<Mean> mean(Means& means) const override;

private:
    Operand operand_;
    Span span_;
    std::string message_;
};

TrailedPtr with_trail(Operand operand, Span span, std::string message);

}  // namespace simrun::engine
