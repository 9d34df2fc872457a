// Says why a run has no event left: where its transactions wait, and for what.
#pragma once

#include "compile/model.hpp"
#include "session/stop.hpp"

namespace simrun {

Stop explain_standstill(const Model& model, const Run& run);

}  // namespace simrun
