// Finds the transitions that hold a token which can never move, and says what each waits for.
#pragma once

#include <vector>

#include "engine/graph/model.hpp"
#include "engine/run.hpp"
#include "engine/scheduler/stops.hpp"

namespace simrun::engine {

struct StuckTransition {
    std::string name;
    std::string waits;  // TOKEN, ROOM or GUARD
    std::string place;  // - for a guard
    Span span;

    // "waits for room in LID"
    [[nodiscard]] std::string wait() const;
};

// At a standstill that is every transition with a token. Otherwise it is those that the rest can never free.
std::vector<StuckTransition> find_stuck(const Model& model, const Run& run);

RunFailure explain_deadlock(const Model& model, const Run& run);

}  // namespace simrun::engine
