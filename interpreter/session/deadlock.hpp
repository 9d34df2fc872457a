// Finds the transitions that hold a token which can never move, and says what each waits for.
#pragma once

#include <vector>

#include "compile/model.hpp"
#include "entities/run.hpp"
#include "report/result.hpp"
#include "session/stop.hpp"

namespace simrun {

struct StuckTransition {
    DeadlockRow row;
    Span span;

    // "waits for room in LID"
    [[nodiscard]] std::string wait() const;
};

// At a standstill that is every transition with a token. Otherwise it is those that the rest can never free.
std::vector<StuckTransition> find_stuck(const Model& model, const Run& run);

Stop explain_deadlock(const Model& model, const Run& run);

}  // namespace simrun
