// The future events chain: transactions in order of due time. Equal times keep their order of arrival.
#pragma once

#include <array>
#include <bit>
#include <boost/container/map.hpp>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

#include "kernel/time_wheel.hpp"
#include "kernel/transaction.hpp"

namespace simrun {

// The next few events are in a small sorted array, which is all that most models ever use. The rest are in a wheel.
//
// Invariant: an event is in the array exactly when its key is below `near_end_`.
// A removed event stays where it is, and is dropped when it comes up.
class FutureChain {
public:
    [[nodiscard]] bool empty() const { return size_ == 0; }

    // The transaction's due time must not be before the last time taken.
    void push(Transaction& transaction) {
        ++size_;
        const Event event{std::bit_cast<TimeKey>(transaction.due), &transaction};
        if (event.key < near_end_ && near_count_ < near_capacity) {
            insert_near(event);
        } else {
            push_far(event);
        }
    }

    void remove(Transaction& transaction);

    // No event is due before this time. After a remove(), none need be due at it either.
    [[nodiscard]] Time earliest() const {
        return std::bit_cast<Time>(near_count_ > 0 ? near_[near_count_].key : wheel_.earliest());
    }

    // Takes the transaction that is due at earliest(), if that is before `limit` and it is plain that there is just
    // one. Otherwise null.
    Transaction* take_if_alone(Time limit = end_of_time) {
        const Event* const next = &near_[near_count_];
        if (next->key >= std::bit_cast<TimeKey>(limit) || next[-1].key == next->key || removed_count_ > 0) {
            return nullptr;
        }
        --size_;
        --near_count_;
        return next->transaction;
    }

    // Takes all that are due at exactly earliest(), in chain order.
    void take_earliest(std::vector<Transaction*>& due);

    [[nodiscard]] std::vector<const Transaction*> in_order() const;

private:
    static constexpr std::size_t near_capacity = 48;
    static constexpr TimeKey never = std::numeric_limits<TimeKey>::max();
    using Removed = boost::container::map<std::pair<TimeKey, const Transaction*>, Count>;

    void insert_near(Event event) {
        Event* place = &near_[++near_count_];
        for (; place[-1].key <= event.key; --place) {
            place[0] = place[-1];
        }
        *place = event;
    }

    void push_far(Event event);
    void refill_near(std::vector<Transaction*>& due);
    [[nodiscard]] std::vector<Event> live_events() const;

    std::size_t size_ = 0;
    std::size_t removed_count_ = 0;
    TimeKey near_end_ = never;
    std::size_t near_count_ = 0;
    // Latest first, behind a sentinel, so that the earliest event leaves without moving the others.
    std::array<Event, near_capacity + 1> near_{Event{never, nullptr}};
    TimeWheel wheel_;
    Removed removed_;
};

}  // namespace simrun
