#include "engine/entities/movement.hpp"

#include <algorithm>

#include "engine/entities/ownership.hpp"

namespace simrun::engine {
namespace {

// A storage keeps its own, with an index.
PriorityChain* delay_chain_of(const Transaction& transaction) {
    switch (transaction.state) {
    case State::facility_delay:
        return &static_cast<Facility*>(transaction.holder)->delayed;
    case State::place_delay:
        return &static_cast<nets::Place*>(transaction.holder)->delayed;
    default:
        return nullptr;
    }
}

// GPSS World forgets to count the time that a displaced member spent on the chain, as if it had left at time 0.
void displace_from_user_chain(Run& run, UserChain& chain, Transaction& member) {
    chain.remove(member, run.world_faults.are_kept() ? 0 : run.now());
    run.chains.changed(chain);
    if (run.now() > 0) {
        run.world_faults.meet(WorldFaults::Cause::displaced_member, [&]() -> WorldFault {
            return {fmt::format("GPSS World gives too low an AVE.CONT and AVE.TIME for {}, because a transaction was "
                                "displaced from it",
                                chain.describe()),
                    "simrun gives the true averages"};
        });
    }
}

void withdraw_from_entity(Run& run, Transaction& transaction) {
    if (PriorityChain* delayed = delay_chain_of(transaction)) {
        delayed->remove(transaction);
    } else if (transaction.state == State::storage_delay) {
        static_cast<Storage*>(transaction.holder)->stop_waiting(transaction);
    } else if (transaction.state == State::facility_pending) {
        TransactionList& pending = static_cast<Facility*>(transaction.holder)->pending;
        pending.erase(pending.iterator_to(transaction));
    } else if (transaction.state == State::user_chain) {
        displace_from_user_chain(run, *static_cast<UserChain*>(transaction.holder), transaction);
    } else if (transaction.state == State::match_chain) {
        static_cast<BlockEntity*>(transaction.holder)->remove(transaction);
        run.chains.changed(*transaction.holder);
    }
}

void unsettle_user_chain(const Transaction& transaction) {
    if (transaction.state == State::user_chain) {
        static_cast<UserChain*>(transaction.holder)->forget_order();
    }
}

[[noreturn]] void fail_as_owner(const Run& run, const Transaction& transaction) {
    const std::string owned = name_of_facility_owned(run, transaction);
    throw RunError(fmt::format("the transaction cannot be destroyed while it owns facility {}", owned),
                   fmt::format("put RELEASE {} on its way here", owned));
}

}  // namespace

void check_not_token(const Transaction& transaction, std::string_view fate) {
    if (transaction.state == State::token) {
        fail("transaction {} is a token in {} and cannot be {}", transaction.number, transaction.holder->name(), fate);
    }
}

void complete_arrival(Run& run, Transaction& transaction) {
    if (transaction.arriving) {
        const ScopedValue as_if_active(run.active, &transaction);
        transaction.mark_time = std::min(transaction.mark_time, run.now());
        run.generators.at(transaction.next_block)(transaction);
    }
}

std::optional<Time> displace(Run& run, Transaction& transaction, BlockNumber block) {
    check_not_token(transaction, "displaced");
    complete_arrival(run, transaction);
    run.chains.rouse_if_dozing(transaction);
    run.chains.stop_retrying(transaction);
    transaction.unset(choosing);
    transaction.unset(executing);
    transaction.excused = false;
    transaction.next_block = block;
    if (transaction.state == State::moving || transaction.state == State::ready) {
        return std::nullopt;
    }
    std::optional<Time> time_left;
    if (transaction.state == State::scheduled) {
        time_left = run.chains.unschedule(transaction);
    } else {
        withdraw_from_entity(run, transaction);
    }
    run.chains.make_ready(transaction);
    return time_left;
}

void change_priority(Run& run, Transaction& transaction, Priority priority) {
    if (priority == transaction.priority) {
        return;
    }
    run.chains.rouse_if_dozing(transaction);
    if (transaction.state == State::ready) {
        run.chains.unready(transaction);
        transaction.priority = priority;
        run.chains.make_ready(transaction);
    } else if (PriorityChain* delayed = delay_chain_of(transaction)) {
        delayed->remove(transaction);
        transaction.priority = priority;
        delayed->push_behind_peers(transaction);
    } else if (transaction.state == State::storage_delay) {
        auto& storage = *static_cast<Storage*>(transaction.holder);
        storage.stop_waiting(transaction);
        transaction.priority = priority;
        storage.wait(transaction, transaction.demand);
    } else {
        unsettle_user_chain(transaction);
        transaction.priority = priority;
        run.chains.priority_changed(transaction);
    }
}

void change_parameter(Run& run, Transaction& transaction, EntityNumber number, Value value) {
    run.chains.rouse_if_dozing(transaction);
    unsettle_user_chain(transaction);
    transaction.parameters()[number] = std::move(value);
}

Transaction& copy_of(Run& run, const Transaction& parent) {
    Transaction& copy = run.transactions.create(parent.priority, parent.next_block, parent.mark_time);
    run.transactions.adopt(copy, parent.assembly_set);
    copy.marks = parent.marks & traced;
    if (parent.optional_details) {
        copy.parameters().inherit(parent.optional_details->parameters);
    }
    return copy;
}

void cut_ties(Run& run, Transaction& transaction) {
    if (transaction.facilities_owned > 0) {
        fail_as_owner(run, transaction);
    }
    if (!run.removals.empty()) [[unlikely]] {
        forget_removal(run, transaction);
    }
    TransactionDetails& details = transaction.details();
    while (!details.preempted_from.empty()) {
        auto& facility = *static_cast<Facility*>(details.preempted_from.back());
        settle_claim(run, facility, transaction);
        run.chains.changed(facility);
    }
    while (!details.groups.empty()) {
        auto& group = *static_cast<TransactionGroup*>(details.groups.back());
        group.remove(transaction);
        run.chains.changed(group);
    }
}

}  // namespace simrun::engine
