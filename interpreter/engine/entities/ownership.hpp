// How the owner of a facility changes: capture, waiting, preemption and hand-over.
#pragma once

#include <optional>
#include <string>

#include "engine/entities/facility.hpp"
#include "engine/run.hpp"

namespace simrun::engine {

inline void make_owner(Facility& facility, const Facility::Claim& claim) {
    facility.owner = claim;
    ++claim.transaction->facilities_owned;
}

// The facility must have no owner.
inline void capture(Run& run, Facility& facility, Transaction& transaction) {
    make_owner(facility, {&transaction});
    facility.occupancy.enter(1, run.now());
}

// The facility is left with no owner, and is not handed over.
inline Facility::Claim vacate(Facility& facility) {
    --facility.owner.transaction->facilities_owned;
    return std::exchange(facility.owner, {});
}

inline void wait_on_delay_chain(Facility& facility, Transaction& transaction) {
    transaction.state = State::facility_delay;
    transaction.holder = &facility;
    facility.delayed.push_behind_peers(transaction);
}

void wait_on_pending_chain(Facility& facility, Transaction& transaction);

// For messages: the first facility that the transaction owns, or else an empty string.
std::string name_of_facility_owned(const Run& run, const Transaction& transaction);

// True if its delay chain alone decides who gets it next.
[[gnu::always_inline]] inline bool has_one_line(const Facility& facility) {
    return facility.available && !facility.is_interrupted() && facility.pending.empty();
}

// The general case of hand_over().
void hand_over_by_rank(Run& run, Facility& facility);

// Gives a facility with no owner to the first pending transaction, else to the latest one preempted from it, else to
// the head of its delay chain. That happens at once, so no new transaction can take it first.
[[gnu::always_inline]] inline void hand_over(Run& run, Facility& facility) {
    if (!has_one_line(facility)) [[unlikely]] {
        hand_over_by_rank(run, facility);
    } else if (!facility.delayed.empty()) {
        Transaction& waiter = facility.delayed.pop_front();
        capture(run, facility, waiter);
        run.admit_waiter(waiter);
    }
}

// Deals with an owner that has just lost the facility. If it keeps its claim, it goes on the interrupt chain.
// It is sent to `block`, unless that is no_block. If it was in an ADVANCE, that stops, and the time left is returned.
std::optional<Time> evict(Run& run, Facility& facility, const Facility::Claim& claim, bool keeps_claim,
                          BlockNumber block);

// Null unless the transaction was preempted from the facility and is to get it back.
const Facility::Claim* find_claim(const Facility& facility, const Transaction& transaction);

// Takes it off the interrupt chain. If that was its last such claim, it continues from where it was preempted.
void settle_claim(Run& run, Facility& facility, Transaction& transaction);

// GPSS World leaves its claim to an owner that FUNAVAIL has removed. That changes nothing if the owner ends at once,
// so the user hears of it only if it ends later, or is still there at a FAVAIL of that facility or at a report.
void note_removal(Run& run, Facility& facility, Transaction& owner);
void forget_removal(Run& run, const Transaction& ending);
// Of any facility, if none is given.
void tell_of_removed_owners(const Run& run, const Facility* facility = nullptr);

}  // namespace simrun::engine
