#include "engine/kernel/transaction_pool.hpp"

#include <algorithm>

#include "engine/kernel/run_error.hpp"

namespace simrun::engine {

Transaction& TransactionPool::grow() {
    if (static_cast<Count>(all_.size()) >= limit_) {
        throw RunError(fmt::format("more than {} transactions would exist at once", limit_),
                       "look for a queue that only grows", Code::too_many_transactions);
    }
    return all_.emplace_back();
}

void TransactionPool::add_to_index(Transaction& transaction) {
    index_.emplace(transaction.number, &transaction);
    if (sets_indexed_) {
        set_members_.emplace(transaction.assembly_set, &transaction);
    }
}

void TransactionPool::remove_from_index(const Transaction& transaction) {
    index_.erase(transaction.number);
    set_members_.erase({transaction.assembly_set, &transaction});
}

void TransactionPool::keep_index() {
    indexed_ = true;
    for (Transaction& transaction : all_) {
        if (transaction.state != State::destroyed) {
            add_to_index(transaction);
        }
    }
}

void TransactionPool::adopt(Transaction& transaction, TransactionNumber assembly_set) {
    if (sets_indexed_ && set_members_.erase({transaction.assembly_set, &transaction}) > 0) {
        set_members_.emplace(assembly_set, &transaction);
    }
    transaction.assembly_set = assembly_set;
}

bool TransactionPool::has_relative_in(const Transaction& transaction, BlockNumber block) {
    if (!std::exchange(sets_indexed_, true)) {
        keep_index();
    }
    return std::any_of(set_members_.lower_bound({transaction.assembly_set, nullptr}),
                       set_members_.lower_bound({transaction.assembly_set + 1, nullptr}), [&](const auto& member) {
                           return member.second->current_block == block && member.second != &transaction;
                       });
}

Transaction* TransactionPool::find(TransactionNumber number) {
    if (!indexed_) {
        keep_index();
    }
    const auto found = index_.find(number);
    return found == index_.end() ? nullptr : found->second;
}

std::vector<const Transaction*> TransactionPool::live() const {
    std::vector<const Transaction*> found;
    for (const Transaction& transaction : all_) {
        if (transaction.state != State::destroyed) {
            found.push_back(&transaction);
        }
    }
    std::sort(found.begin(), found.end(), [](const auto* a, const auto* b) { return a->number < b->number; });
    return found;
}

void TransactionPool::clear() {
    unused_ = nullptr;
    all_.clear();
    index_.clear();
    set_members_.clear();
    last_number_ = 0;
}

}  // namespace simrun::engine
