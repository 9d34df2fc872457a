// What a debugger tells of one transaction: where it stands in line, who is in its way, and what it holds.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/run.hpp"
#include "output/trace/ledger.hpp"

namespace simrun::output {

// The facility, storage, user chain or place on whose chain it is, or the facility that it was last preempted from.
// Null if there is none.
const Entity* host_of(const Transaction& transaction);

// The owner of the facility that it waits for, or was preempted from. Null if there is none.
const Transaction* blocker_of(const Transaction& waiter);

// The chain of host_of(), from its front. Empty unless that is a delay chain, a pending chain or a user chain.
std::vector<const Transaction*> line_of(const Transaction& waiter);

// The transition that reads the token's place, if it is firing.
const nets::Transition* busy_reader_of(const Run& run, const Transaction& token);

struct Holdings {
    std::vector<const Facility*> facilities;
    std::vector<std::pair<const Storage*, Count>> units;
    std::vector<std::pair<const Queue*, Time>> stays;       // and since when
    std::vector<std::pair<std::string, Value>> parameters;  // by SNA, such as P1 or P$SIZE
};

Holdings holdings_of(const Run& run, const Ledger& ledger, const Transaction& transaction);

// The living transactions that hold units of the storage, and how many each has.
std::vector<std::pair<const Transaction*, Count>> holders_of(Run& run, const Ledger& ledger, const Entity& storage);

}  // namespace simrun::output
