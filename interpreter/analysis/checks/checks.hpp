// Looks for likely mistakes in a model that translates. All findings are warnings, and none changes a run.
#pragma once

#include "engine/graph/model.hpp"
#include "source/diagnostic.hpp"

namespace simrun::analysis {

// In the order of the text. `told` are the warnings of the translation, which are not repeated.
Diagnostics check_model(const Model& model, const Diagnostics& told);

}  // namespace simrun::analysis
