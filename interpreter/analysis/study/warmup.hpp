// Finds how long a model takes to forget that it started empty.
#pragma once

#include <limits>
#include <span>

#include "engine/graph/model.hpp"
#include "engine/settings.hpp"

namespace simrun::analysis {

struct Warmup {
    Time time = 0;
    // False if the pilots were still changing halfway, or if they stopped.
    bool has_settled = true;
    // Half the shortest pilot. A longer warm-up would leave too little of a run, or nothing.
    Time longest = std::numeric_limits<Time>::max();
};

// MSER-5 on the mean of a few pilot runs, which share no random numbers with any replication and write no files.
// Throws StudyInterrupted.
Warmup choose_warmup(const Model& model, Settings settings);

// Scenarios compare only over the same period, so all take the longest warm-up that one needs, if all have time for it.
Time common_warmup(std::span<const Warmup> needs);

}  // namespace simrun::analysis
