#include "engine/graph/traced_error.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "engine/graph/means.hpp"

namespace simrun::engine {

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

void Trailed::fail_with(const RunError& error) const {
    TracedError traced(error);
    traced.passes_through(span_, message_);
    throw TracedError(std::move(traced));
}

std::optional<Mean> Trailed::mean(Means& means) const {
    return means.of(operand_);
}

TrailedPtr with_trail(Operand operand, Span span, std::string message) {
    return std::make_shared<Trailed>(std::move(operand), span, std::move(message));
}

}  // namespace simrun::engine
