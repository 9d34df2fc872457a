// Works out the statistics of a run as they stand, for a report. It changes nothing.
#pragma once

#include <cstddef>
#include <set>

#include "engine/graph/model.hpp"
#include "session/result.hpp"

namespace simrun::session {

// Matrices and chains can be huge, so they are left empty unless they are among the `sections`.
Result take_snapshot(const Model& model, const Run& run, const std::set<Section>& sections);

// For a live display: only the entities that have a level, and of those that a run can multiply, only the first few.
Result take_glance(const Model& model, const Run& run, std::size_t most_rows);

}  // namespace simrun::session
