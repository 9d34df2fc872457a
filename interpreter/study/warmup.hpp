// Finds how long a model takes to forget that it started empty.
#pragma once

#include "compile/model.hpp"
#include "entities/settings.hpp"

namespace simrun {

struct Warmup {
    Time time = 0;
    // False if the pilots were still changing halfway, or if they stopped.
    bool has_settled = true;
};

// MSER-5 on the mean of a few pilot runs, which share no random numbers with any replication and write no files.
// Throws StudyInterrupted.
Warmup choose_warmup(const Model& model, Settings settings);

}  // namespace simrun
