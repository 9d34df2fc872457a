#include "engine/graph/traced_error.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "engine/graph/means.hpp"

namespace simrun::engine {
namespace {

class Trailed final : public Expression {
public:
    Trailed(Operand operand, Span span, std::string message)
        : operand_(std::move(operand)), span_(span), message_(std::move(message)) {}

    double number(Run& run) const override {
        try {
            return operand_.number(run);
        } catch (const RunError&) {
            rethrow_through(span_, message_);
        }
    }

    Value value(Run& run) const override {
        try {
            return operand_.value(run);
        } catch (const RunError&) {
            rethrow_through(span_, message_);
        }
    }

    std::optional<Mean> mean(Means& means) const override { return means.of(operand_); }

private:
    Operand operand_;
    Span span_;
    std::string message_;
};

}  // namespace

TracedError TracedError::from(const RunError& error) {
    const auto* traced = dynamic_cast<const TracedError*>(&error);
    return traced != nullptr ? *traced : TracedError(error);
}

void TracedError::passes_through(Span span, const std::string& message) {
    // A recursion passes the same places thousands of times.
    constexpr std::size_t longest_trail = 8;
    if (trail.size() < longest_trail &&
        std::ranges::none_of(trail, [&](const Note& note) { return note.span == span; })) {
        trail.push_back({span, message});
    }
}

void rethrow_through(Span span, const std::string& message) {
    try {
        throw;
    } catch (const RunError& error) {
        TracedError traced = TracedError::from(error);
        traced.passes_through(span, message);
        throw TracedError(std::move(traced));
    }
}

ExpressionPtr with_trail(Operand operand, Span span, std::string message) {
    return std::make_shared<Trailed>(std::move(operand), span, std::move(message));
}

}  // namespace simrun::engine
