// Reads the expressions that a study is to measure, and the bounds that they must keep.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "analysis/study/plan.hpp"
#include "engine/graph/model.hpp"

namespace simrun::analysis {

// Both add a measure unless `measures` has it already, and throw StudyError. `flag` names the text in messages.
std::size_t add_measure(std::vector<Measure>& measures, const Model& model, const std::string& flag,
                        const std::string& text);
// The text is like "QT$Line <= 2".
Constraint add_constraint(std::vector<Measure>& measures, const Model& model, const std::string& text);

}  // namespace simrun::analysis
