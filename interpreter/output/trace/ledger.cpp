#include "output/trace/ledger.hpp"

#include <algorithm>

namespace simrun::output {

Ledger::Holders Ledger::holders_of(const Entity& storage) const {
    const auto found = accounts_.find(&storage);
    return found == accounts_.end() ? Holders() : found->second.holders;
}

void Ledger::run_begins(Run& run) {
    for (const Storage* storage : run.entities.by_number<Storage>()) {
        accounts_[storage].storage = storage;
    }
    bring_up_to_date();
}

void Ledger::entered(Run& /*run*/, const Transaction& transaction) {
    // A transaction that has waited gets its units before it enters the block.
    if (transaction.state == State::storage_delay) {
        Account& account = accounts_[transaction.holder];
        account.storage = static_cast<const Storage*>(transaction.holder);
        account.in_use += transaction.demand;
        account.holders[transaction.number] += transaction.demand;
        return;
    }
    const BlockInfo& block = model_.flow[transaction.current_block];
    const bool acts = std::ranges::any_of(block.entities, [](const EntityUse& use) {
        return use.entity.kind() == Storage::kind &&
               (use.action == EntityUse::Action::takes || use.action == EntityUse::Action::gives_back);
    });
    if (actor_ != 0 || acts) {
        bring_up_to_date();
    }
    actor_ = acts ? transaction.number : 0;
    if (block.ends_transaction) {
        for (auto& [storage, account] : accounts_) {
            account.holders.erase(transaction.number);
        }
    }
}

void Ledger::bring_up_to_date() {
    for (auto& [storage, account] : accounts_) {
        const Count change = account.storage->in_use() - account.in_use;
        account.in_use += change;
        if (account.in_use == 0) {
            account.holders.clear();
        } else if (actor_ != 0 && change != 0) {
            account.holders[actor_] += change;
            if (account.holders[actor_] <= 0) {
                account.holders.erase(actor_);
            }
        }
    }
    actor_ = 0;
}

}  // namespace simrun::output
