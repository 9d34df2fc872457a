// The future events chain: transactions in order of due time. Equal times keep their order of arrival.
#pragma once

#include <array>
#include <bit>
#include <boost/container/map.hpp>
#include <cstddef>
#include <utility>
#include <vector>

#include "engine/kernel/radix_heap.hpp"
#include "engine/kernel/transaction.hpp"

namespace simrun::engine {

// The next few events are in a small sorted array, which is all that most models use. The rest are in a radix heap.
//
// Invariant: an event is in the array exactly when its key is below `near_end_`.
// A removed event stays where it is, and is dropped when it reaches the front.
class FutureChain {
public:
    FutureChain() { near_.fill({never, nullptr}); }
    FutureChain(const FutureChain&) = delete;
    FutureChain& operator=(const FutureChain&) = delete;

    [[nodiscard]] bool empty() const { return size() == 0; }

    // The transaction's due time must not be before the last time taken.
    [[gnu::always_inline]] void push(Transaction& transaction) {
        const Event event{std::bit_cast<TimeKey>(transaction.due), &transaction};
        if (event.key < near_end_ && next_ != &near_.back()) [[likely]] {
            transaction.state = State::scheduled;
            next_ < sentinel() + few ? insert_near(event) : insert_among_many(event);
        } else {
            push_far(event);
        }
    }

    void remove(Transaction& transaction);
    void clear();

    // No event is due before this time. After a remove(), there may be none due at it either.
    [[nodiscard]] Time earliest() const {
        return std::bit_cast<Time>(near_count() > 0 ? next_->key : heap_.earliest());
    }

    // Takes the event that is due at earliest(), if that is before `limit` and it is plain that there is just one.
    // Otherwise null. The result lasts until the next push().
    const Event* take_if_alone(Time limit = end_of_time) {
        if (next_->key >= std::bit_cast<TimeKey>(limit) || next_[-1].key == next_->key || removed_count_ > 0) {
            return nullptr;
        }
        return next_--;
    }

    // Takes all that are due at exactly earliest(), in chain order.
    void take_earliest(std::vector<Transaction*>& due);

    [[nodiscard]] std::vector<const Transaction*> in_order() const;

private:
    static constexpr std::size_t near_capacity = 48;
    static constexpr std::size_t sentinels = 4;  // as many as insert_among_many() looks at in one round
    static constexpr std::size_t few = 6;
    static constexpr TimeKey never = std::bit_cast<TimeKey>(end_of_time);
    using Removed = boost::container::map<std::pair<TimeKey, const Transaction*>, Count>;

    [[nodiscard]] std::size_t near_count() const { return next_ - sentinel(); }
    [[nodiscard]] const Event* sentinel() const { return &near_[sentinels - 1]; }
    [[nodiscard]] std::size_t size() const { return near_count() + heap_.size() - removed_count_; }

    [[gnu::always_inline]] void insert_near(Event event) {
        Event* place = ++next_;
        for (; place[-1].key <= event.key; --place) {
            place[0] = place[-1];
        }
        *place = event;
    }

    void insert_among_many(Event event);
    void push_far(Event event);
    void refill_near(std::vector<Transaction*>& due);
    [[nodiscard]] std::vector<Event> live_events() const;

    std::size_t removed_count_ = 0;
    TimeKey near_end_ = never;
    // Latest first, behind the sentinels, so that the earliest event leaves without moving the others.
    std::array<Event, sentinels + near_capacity> near_{};
    Event* next_ = &near_[sentinels - 1];  // the earliest, or else the last sentinel
    RadixHeap heap_;
    Removed removed_;
};

}  // namespace simrun::engine
