// Notices a model that spins while neither the clock nor the termination count moves, and names the loop.
#pragma once

#include <vector>

#include "engine/graph/model.hpp"

namespace simrun::engine {

// It is consulted only every few thousand attempts, so it costs a run next to nothing.
class StallWatch {
public:
    StallWatch(const Model& model, Run& run);

    // Both return the number of attempts until the next check. Ctrl-C is noticed here too.
    Count restart();
    Count check();

private:
    [[noreturn]] void fail_stalled() const;

    const Model& model_;
    Run& run_;
    Count interval_;
    Count stalled_ = 0;
    Time clock_ = 0;
    Count termination_count_ = 0;
    std::vector<Count> entries_halfway_;  // by block
};

}  // namespace simrun::engine
