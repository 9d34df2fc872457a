#include "engine/entities/ownership.hpp"

#include <algorithm>

#include "engine/entities/movement.hpp"

namespace simrun::engine {
namespace {

// While a facility is unavailable, it goes only to transactions that FUNAVAIL allowed to continue.
template <class Iterator>
auto* first_eligible(const Facility& facility, const Iterator& begin, const Iterator& end) {
    const auto found = std::find_if(begin, end, [&](const auto& each) { return facility.available || each.excused; });
    return found == end ? nullptr : &*found;
}

void give_to_waiter(Run& run, Facility& facility, Transaction& waiter) {
    waiter.excused = false;
    capture(run, facility, waiter);
    run.admit_waiter(waiter);
}

std::optional<Time> interrupt(Run& run, Facility& facility, const Facility::Claim& claim) {
    Transaction& victim = *claim.transaction;
    facility.interrupted.push_back({&victim, false, claim.displaced});
    victim.details().preempted_from.push_back(&facility);
    victim.preempted = true;
    if (victim.state != State::scheduled) {
        return std::nullopt;
    }
    const Time time_left = run.chains.unschedule(victim);
    victim.state = State::interrupted;
    return victim.details().time_left = time_left;
}

void tell_of_removal(const Run& run, const Facility& facility) {
    run.world_faults.meet(WorldFaults::Cause::removed_owner, [&]() -> WorldFault {
        return {fmt::format("GPSS World gives {} back after FAVAIL to the owner that RE removed", facility.describe()),
                "simrun ends the owner's claim, as GPSS World's manual says"};
    });
}

}  // namespace

void wait_on_pending_chain(Facility& facility, Transaction& transaction) {
    transaction.state = State::facility_pending;
    transaction.holder = &facility;
    facility.pending.push_back(transaction);
}

void hand_over_by_rank(Run& run, Facility& facility) {
    if (Transaction* pending = first_eligible(facility, facility.pending.begin(), facility.pending.end())) {
        facility.pending.erase(facility.pending.iterator_to(*pending));
        give_to_waiter(run, facility, *pending);
    } else if (auto* claim = first_eligible(facility, facility.interrupted.rbegin(), facility.interrupted.rend())) {
        make_owner(facility, *claim);
        facility.occupancy.return_to(1, run.now());
        settle_claim(run, facility, *claim->transaction);
    } else if (!facility.available && !facility.has_excused_waiters) {
        return;
    } else if (Transaction* delayed = first_eligible(facility, facility.delayed.begin(), facility.delayed.end())) {
        facility.delayed.remove(*delayed);
        give_to_waiter(run, facility, *delayed);
    }
}

std::optional<Time> evict(Run& run, Facility& facility, const Facility::Claim& claim, bool keeps_claim,
                          BlockNumber block) {
    if (!keeps_claim) {
        return displace(run, *claim.transaction, block);
    }
    const std::optional<Time> time_left = interrupt(run, facility, claim);
    if (block != no_block) {
        displace(run, *claim.transaction, block);
    }
    return time_left;
}

const Facility::Claim* find_claim(const Facility& facility, const Transaction& transaction) {
    if (!transaction.preempted) {
        return nullptr;
    }
    const auto found = std::find_if(facility.interrupted.rbegin(), facility.interrupted.rend(),
                                    [&](const Facility::Claim& claim) { return claim.transaction == &transaction; });
    return found == facility.interrupted.rend() ? nullptr : &*found;
}

void settle_claim(Run& run, Facility& facility, Transaction& transaction) {
    std::vector<Facility::Claim>& claims = facility.interrupted;
    claims.erase(claims.begin() + (find_claim(facility, transaction) - claims.data()));
    std::vector<Entity*>& facilities = transaction.details().preempted_from;
    facilities.erase(std::find(facilities.begin(), facilities.end(), &facility));
    if (!facilities.empty()) {
        return;
    }
    transaction.preempted = false;
    if (transaction.state == State::interrupted) {
        run.chains.schedule(transaction, transaction.details().time_left);
    } else if (transaction.state == State::held) {
        run.chains.make_ready(transaction);
    }
}

std::string name_of_facility_owned(const Run& run, const Transaction& transaction) {
    for (const Facility* facility : run.entities.by_number<Facility>()) {
        if (facility->owner.transaction == &transaction) {
            return std::string(facility->name());
        }
    }
    return {};
}

void note_removal(Run& run, Facility& facility, Transaction& owner) {
    owner.details();  // so that destroy() takes its slow path
    run.removals.try_emplace(owner.number, Removal{&facility, run.now()});
}

void forget_removal(Run& run, const Transaction& ending) {
    if (const auto removal = run.removals.extract(ending.number); removal && removal.mapped().time < run.now()) {
        tell_of_removal(run, *removal.mapped().facility);
    }
}

void tell_of_removed_owners(const Run& run, const Facility* facility) {
    const auto found = std::ranges::find_if(
        run.removals, [facility](const auto& each) { return facility == nullptr || each.second.facility == facility; });
    if (found != run.removals.end()) {
        tell_of_removal(run, *found->second.facility);
    }
}

}  // namespace simrun::engine
