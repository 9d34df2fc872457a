// Says why a run has no event left: where its transactions wait, and for what.
#pragma once

#include "engine/graph/model.hpp"
#include "engine/scheduler/stop.hpp"

namespace simrun::engine {

Stop explain_standstill(const Model& model, const Run& run);

// What a transaction that is on neither events chain waits for: "facility BARBER, which transaction 3 owns".
std::string describe_wait(const Transaction& waiter);

}  // namespace simrun::engine
