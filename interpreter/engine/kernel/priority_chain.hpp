// Transactions in order of falling priority: the current events chain, and the delay chains.
#pragma once

#include <memory>

#include "engine/kernel/transaction.hpp"

namespace simrun::engine {

// Invariant: peers (those of equal priority) keep their order of arrival, unless one is put back with
// push_ahead_of_peers().
// A member's priority must not change while it is on the chain.
//
// Nearly every arrival belongs at or near an end. When one does not, the chain indexes the last member of each
// priority, and keeps that index until it is next empty.
class PriorityChain {
public:
    PriorityChain();
    ~PriorityChain();

    [[nodiscard]] bool empty() const { return list_.empty(); }
    [[nodiscard]] Count count() const { return static_cast<Count>(list_.size()); }  // walks the chain
    Transaction& front() { return list_.front(); }
    auto begin() { return list_.begin(); }
    auto end() { return list_.end(); }
    [[nodiscard]] auto begin() const { return list_.begin(); }
    [[nodiscard]] auto end() const { return list_.end(); }

    [[gnu::always_inline]] void push_behind_peers(Transaction& transaction) {
        if (!indexed_ && (list_.empty() || list_.back().priority >= transaction.priority)) [[likely]] {
            list_.push_back(transaction);
        } else {
            insert(transaction, transaction.priority);
        }
    }

    void push_ahead_of_peers(Transaction& transaction) { insert(transaction, Count{transaction.priority} + 1); }

    // The member must be its peer.
    void push_ahead_of(Transaction& member, Transaction& transaction) {
        list_.insert(list_.iterator_to(member), transaction);
    }

    void remove(Transaction& transaction) {
        if (indexed_) [[unlikely]] {
            remove_from_index(transaction);
        }
        list_.erase(list_.iterator_to(transaction));
    }

    Transaction& pop_front() {
        Transaction& first = front();
        remove(first);
        return first;
    }

    // From the front.
    template <class Test>
    void remove_while(Test test) {
        auto end = list_.begin();
        for (; end != list_.end() && test(*end); ++end) {
            if (indexed_) [[unlikely]] {
                drop_front_from_index(*end);
            }
        }
        list_.erase(list_.begin(), end);
    }

    void clear();

private:
    struct Index;

    // Puts it behind all whose priority is `outranking` or more.
    void insert(Transaction& transaction, Count outranking);
    TransactionList::iterator place_behind(Count outranking);
    void build_index();
    void drop_front_from_index(const Transaction& transaction);
    void remove_from_index(Transaction& transaction);

    TransactionList list_;
    bool indexed_ = false;
    std::unique_ptr<Index> index_;
};

}  // namespace simrun::engine
