#include "output/trace/whereabouts.hpp"

#include <algorithm>

namespace simrun::output {
namespace {

template <class Chain>
std::vector<const Transaction*> members_of_chain(Chain& chain) {
    std::vector<const Transaction*> members;
    for (const Transaction& member : chain) {
        members.push_back(&member);
    }
    return members;
}

}  // namespace

const Entity* host_of(const Transaction& transaction) {
    switch (transaction.state) {
    case State::facility_delay:
    case State::facility_pending:
    case State::storage_delay:
    case State::user_chain:
    case State::token:
    case State::place_delay:
        return transaction.holder;
    case State::interrupted:
    case State::held:
        return transaction.optional_details->preempted_from.back();
    default:
        return nullptr;
    }
}

const Transaction* blocker_of(const Transaction& waiter) {
    const bool wants_facility = waiter.state == State::facility_delay || waiter.state == State::facility_pending ||
                                waiter.state == State::interrupted || waiter.state == State::held;
    return wants_facility ? static_cast<const Facility*>(host_of(waiter))->owner.transaction : nullptr;
}

std::vector<const Transaction*> line_of(const Transaction& waiter) {
    switch (waiter.state) {
    case State::facility_delay:
        return members_of_chain(static_cast<Facility*>(waiter.holder)->delayed);
    case State::facility_pending:
        return members_of_chain(static_cast<Facility*>(waiter.holder)->pending);
    case State::storage_delay:
        return members_of_chain(static_cast<Storage*>(waiter.holder)->delayed());
    case State::user_chain:
        return members_of_chain(*static_cast<UserChain*>(waiter.holder));
    default:
        return {};
    }
}

const nets::Transition* busy_reader_of(const Run& run, const Transaction& token) {
    const auto place = std::ranges::find(run.net.places, token.holder);
    const nets::Transition* reader = place != run.net.places.end() ? (*place)->reader : nullptr;
    return reader != nullptr && reader->is_busy() ? reader : nullptr;
}

Holdings holdings_of(const Run& run, const Ledger& ledger, const Transaction& transaction) {
    Holdings holdings;
    for (const Facility* facility : run.entities.by_number<Facility>()) {
        if (facility->owner.transaction == &transaction) {
            holdings.facilities.push_back(facility);
        }
    }
    for (const Storage* storage : run.entities.by_number<Storage>()) {
        if (const Ledger::Holders all = ledger.holders_of(*storage); all.contains(transaction.number)) {
            holdings.units.emplace_back(storage, all.at(transaction.number));
        }
    }
    const auto add_stay = [&](const QueueStay& stay) {
        if (const Queue* queue = stay.queue != 0 ? run.entities.find<Queue>(stay.queue) : nullptr) {
            holdings.stays.emplace_back(queue, stay.since);
        }
    };
    add_stay(transaction.stay);
    if (const TransactionDetails* details = transaction.optional_details.get()) {
        std::for_each(details->other_stays.begin(), details->other_stays.end(), add_stay);
        for (const Parameters::Parameter& parameter : details->parameters.in_report_order()) {
            const std::string name = run.names.name_numbered(parameter.number);
            holdings.parameters.emplace_back(name.empty() ? "P" + std::to_string(parameter.number) : "P$" + name,
                                             parameter.value);
        }
    }
    return holdings;
}

std::vector<std::pair<const Transaction*, Count>> holders_of(Run& run, const Ledger& ledger, const Entity& storage) {
    std::vector<std::pair<const Transaction*, Count>> holders;
    for (const auto& [number, units] : ledger.holders_of(storage)) {
        if (const Transaction* holder = run.transactions.find(number)) {
            holders.emplace_back(holder, units);
        }
    }
    return holders;
}

}  // namespace simrun::output
