// Owns the transactions of a run, and reuses destroyed ones so that a run in steady state allocates nothing.
#pragma once

#include <boost/container/deque.hpp>
#include <boost/container/options.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <set>
#include <utility>
#include <vector>

#include "engine/kernel/transaction.hpp"

namespace simrun::engine {

class TransactionPool {
public:
    explicit TransactionPool(Count limit) : limit_(limit) {}

    // The transaction has the next number and an assembly set of its own. It is on no chain yet.
    [[gnu::always_inline]] Transaction& create(Priority priority, BlockNumber next_block, Time mark_time) {
        Transaction& made = unused_ == nullptr ? grow() : *std::exchange(unused_, unused_->next_unused);
        made.number = made.assembly_set = ++last_number_;
        made.current_block = no_block;
        made.next_block = next_block;
        made.priority = priority;
        made.mark_time = mark_time;
        made.state = State::moving;
        made.marks = 0;
        made.preempted = made.arriving = made.excused = made.delayed = false;
        made.spare = 0;
        made.stay.queue = 0;
        if (indexed_) [[unlikely]] {
            add_to_index(made);
        }
        return made;
    }

    [[gnu::always_inline]] void destroy(Transaction& transaction) {
        if (TransactionDetails* details = transaction.optional_details.get()) {
            details->parameters.clear();
            details->other_stays.clear();
        }
        if (indexed_) [[unlikely]] {
            remove_from_index(transaction);
        }
        transaction.state = State::destroyed;
        transaction.next_unused = std::exchange(unused_, &transaction);
    }

    // Null if no live transaction has that number.
    Transaction* find(TransactionNumber number);

    void adopt(Transaction& transaction, TransactionNumber assembly_set);
    // True if another member of its assembly set is in that block.
    bool has_relative_in(const Transaction& transaction, BlockNumber block);

    [[nodiscard]] bool has_index() const { return indexed_; }
    // The most that have been alive at once.
    [[nodiscard]] Count peak() const { return static_cast<Count>(all_.size()); }

    // By number.
    [[nodiscard]] std::vector<const Transaction*> live() const;

    // Destroys them all, and starts the numbers again.
    void clear();

private:
    [[gnu::cold]] Transaction& grow();
    void keep_index();
    void add_to_index(Transaction& transaction);
    void remove_from_index(const Transaction& transaction);

    Count limit_;
    TransactionNumber last_number_ = 0;
    Transaction* unused_ = nullptr;
    boost::container::deque<Transaction, void, boost::container::deque_options_t<boost::container::block_size<128>>>
        all_;
    // Few models look transactions up by number or by assembly set, so an index is kept only from its first use.
    bool indexed_ = false;
    boost::unordered_flat_map<TransactionNumber, Transaction*> index_;
    bool sets_indexed_ = false;
    std::set<std::pair<TransactionNumber, const Transaction*>> set_members_;
};

}  // namespace simrun::engine
