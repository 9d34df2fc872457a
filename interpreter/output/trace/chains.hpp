// Where transactions are at one moment.
#pragma once

#include <set>
#include <vector>

#include "engine/run.hpp"

namespace simrun::output {

struct Chains {
    using Members = std::vector<const Transaction*>;

    Members current;  // in the order in which they will move
    Members future;   // in the order in which they are due
    Members waiting;  // on any other chain, by number
};

Chains chains_of(const Run& run);
// Only of those that have these numbers. It takes no longer for the others that wait or are scheduled.
Chains chains_of(Run& run, const std::set<TransactionNumber>& numbers);

}  // namespace simrun::output
