#include "engine/kernel/future_chain.hpp"

#include <algorithm>

#include "engine/kernel/run_error.hpp"

namespace simrun::engine {
namespace {

// A transaction may be removed and then be due at the same time again. The removed event is the older of the two.
template <class Removed>
bool strike_off(Removed& removed, const Event& event) {
    const auto found = removed.find({event.key, event.transaction});
    if (found == removed.end()) {
        return false;
    }
    if (--found->second == 0) {
        removed.erase(found);
    }
    return true;
}

}  // namespace

// Where an event belongs among many cannot be predicted. So this looks at all, and branches on none of them.
// That takes more instructions, but 8% less time for 20 stations in a row.
void FutureChain::insert_among_many(Event event) {
    Event* earliest = next_++;
    Event* place = next_;
    const auto pass = [&](Event* other) {
        const std::ptrdiff_t is_sooner = other->key <= event.key ? 1 : 0;
        other[is_sooner] = *other;
        place -= is_sooner;
    };
    do {
        pass(earliest);
        pass(earliest - 1);
        pass(earliest - 2);
        pass(earliest - 3);
        earliest -= sentinels;
    } while (earliest > sentinel());
    *place = event;
}

void FutureChain::push_far(Event event) {
    if (event.key >= never) {
        fail("the clock would overflow");
    }
    event.transaction->state = State::scheduled;
    if (event.key < near_end_) {
        heap_.open();
        for (; near_count() > 0; --next_) {
            heap_.push(*next_);
        }
        near_end_ = 0;
    }
    heap_.push(event);
}

void FutureChain::take_earliest(std::vector<Transaction*>& due) {
    due.clear();
    const auto key = std::bit_cast<TimeKey>(earliest());
    if (near_count() == 0) {
        refill_near(due);
    }
    for (; next_->key == key; --next_) {
        due.push_back(next_->transaction);
    }
    if (removed_count_ > 0) {
        removed_count_ -= std::erase_if(due, [&](Transaction* each) { return strike_off(removed_, {key, each}); });
    }
}

// Sorts the first bucket into the array. If it is too large, its earliest events are taken and the rest go to finer
// buckets.
void FutureChain::refill_near(std::vector<Transaction*>& due) {
    const RadixHeap::Taken taken = heap_.take_first();
    if (taken.bucket.size <= near_capacity * 2 / 3) {
        heap_.drain(taken.bucket, [this](Event event) {
            __builtin_prefetch(&event.transaction->current_block);
            __builtin_prefetch(&event.transaction->optional_details);
            insert_near(event);
        });
        near_end_ = heap_.empty() ? never : std::min(never, taken.last_key + 1);
        return;
    }
    heap_.drain(taken.bucket, [&](Event event) {
        if (event.key == taken.bucket.earliest) {
            due.push_back(event.transaction);
        } else {
            heap_.push(event);
        }
    });
    near_end_ = heap_.empty() ? never : 0;
}

void FutureChain::remove(Transaction& transaction) {
    const Event event{std::bit_cast<TimeKey>(transaction.due), &transaction};
    if (event.key < near_end_ && removed_count_ == 0) {
        Event* const end = std::exchange(next_, next_ - 1) + 1;
        Event* const place =
            std::find_if(&near_[sentinels], end, [&](Event each) { return each.transaction == &transaction; });
        std::copy(place + 1, end, place);
        return;
    }
    ++removed_[{event.key, event.transaction}];
    // Removed events that lie far ahead would pile up.
    ++removed_count_;
    if (removed_count_ > size() + near_capacity) {
        const std::vector<Event> events = live_events();
        clear();
        for (const Event& live : events) {
            push(*live.transaction);
        }
    }
}

void FutureChain::clear() {
    removed_count_ = 0;
    near_end_ = never;
    next_ = &near_[sentinels - 1];
    heap_ = {};
    removed_.clear();
}

std::vector<Event> FutureChain::live_events() const {
    std::vector<Event> events;
    events.reserve(size());
    Removed removed = removed_;
    const auto keep_if_live = [&](Event event) {
        if (!strike_off(removed, event)) {
            events.push_back(event);
        }
    };
    for (std::size_t i = near_count(); i > 0; --i) {
        keep_if_live(sentinel()[i]);
    }
    heap_.for_each(keep_if_live);
    return events;
}

std::vector<const Transaction*> FutureChain::in_order() const {
    std::vector<Event> events = live_events();
    std::stable_sort(events.begin(), events.end(), [](Event a, Event b) { return a.key < b.key; });
    std::vector<const Transaction*> ordered;
    ordered.reserve(events.size());
    for (const Event& event : events) {
        ordered.push_back(event.transaction);
    }
    return ordered;
}

}  // namespace simrun::engine
