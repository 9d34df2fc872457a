// What can be done to a transaction wherever it is: it can be sent elsewhere, given a new priority or destroyed.
#pragma once

#include <optional>

#include "engine/run.hpp"

namespace simrun::engine {

// Only a transition or a TAKE may move a token.
void check_not_token(const Transaction& transaction, std::string_view fate);

// One that has yet to enter its GENERATE does so now, even before its time, so that the arrivals go on.
void complete_arrival(Run& run, Transaction& transaction);

// Takes it off whatever chain it waits on and makes it ready, bound for `block`. It keeps what it owns, its claims
// and its groups. If it was on the future chain, the time that it had left is returned.
std::optional<Time> displace(Run& run, Transaction& transaction, BlockNumber block);

// On a chain that is ordered by priority, it moves behind the others of its new priority.
void change_priority(Run& run, Transaction& transaction, Priority priority);

// For a transaction that may be waiting, and not the one that moves.
void change_parameter(Run& run, Transaction& transaction, EntityNumber number, Value value);

// A new transaction with the parameters, priority, mark time, assembly set and trace flag of `parent`, bound for the
// same block. It is in no block and on no chain.
Transaction& copy_of(Run& run, const Transaction& parent);

// True if more is to be done at its end than to take it out of its block.
[[gnu::always_inline]] inline bool has_ties(const Run& run, const Transaction& transaction) {
    const TransactionDetails* details = transaction.optional_details.get();
    return transaction.facilities_owned > 0 ||
           (details != nullptr && (transaction.preempted || !details->groups.empty() || !run.removals.empty()));
}
// It is a run-time error if the transaction owns a facility.
void cut_ties(Run& run, Transaction& transaction);

// The transaction must be the one that is moving.
[[gnu::always_inline]] inline void destroy(Run& run, Transaction& transaction) {
    if (has_ties(run, transaction)) [[unlikely]] {
        cut_ties(run, transaction);
    }
    run.count_exit(transaction);
    run.transactions.destroy(transaction);
    run.active = nullptr;
}

}  // namespace simrun::engine
