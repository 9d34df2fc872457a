// Works out the statistics of a run as they stand, for a report. It changes nothing.
#pragma once

#include <set>

#include "engine/graph/model.hpp"
#include "session/result.hpp"

namespace simrun::session {

// Matrices and chains can be huge, so they are left empty unless they are among the `sections`.
Result take_snapshot(const Model& model, const Run& run, const std::set<Section>& sections);

}  // namespace simrun::session
