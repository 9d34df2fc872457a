// Looks for likely mistakes in a model that translates. All findings are warnings, and none changes a run.
#pragma once

#include "compiler/translator.hpp"

namespace simrun::analysis {

// In the order of the text. The translation must have no error.
Diagnostics check_model(const Translation& translation);

}  // namespace simrun::analysis
