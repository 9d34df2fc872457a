// Where every transaction is at one moment.
#pragma once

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

}  // namespace simrun::output
