// The ends of firings and the notices of events, by due time and then by order of entry. Ties are never shuffled.
#pragma once

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <vector>

#include "engine/nets/net_parts.hpp"

namespace simrun::engine::nets {

// Invariant: the first entry is live. A withdrawn one further back stays until it comes up, or until they pile up.
class Agenda {
public:
    // About 1 GB.
    static constexpr std::size_t max_notices = 10'000'000;

    struct Entry {
        Time due;
        Count serial;
        Transition* transition;  // null for a notice
        Count ticket;
    };
    struct Notice {
        Event* event;
        Value argument;
    };

    [[nodiscard]] Time earliest() const { return heap_.empty() ? end_of_time : heap_.front().due; }

    void add_firing(Transition& transition, Time due) {
        transition.due = due;
        transition.firing = ++serial_;
        push({due, serial_, &transition, 0});
    }
    void withdraw_firing(Transition& transition);

    // Returns its ticket. An event's first run, which the model did not ask for by a call, gets none that it could use.
    Count add_notice(Notice notice, Time due, bool with_ticket);
    // Returns its event, or null if no such notice is pending.
    Event* withdraw_notice(Count ticket);

    Entry take_first() {
        const Entry first = heap_.front();
        pop();
        if (withdrawn_ > 0) {
            drop_withdrawn();
        }
        return first;
    }
    // For an entry that has just been taken.
    Notice take_notice(const Entry& entry);

private:
    struct Later {
        bool operator()(const Entry& a, const Entry& b) const {
            return a.due > b.due || (a.due == b.due && a.serial > b.serial);
        }
    };

    void push(const Entry& entry) {
        if (entry.due == end_of_time) {
            fail("the clock would overflow");
        }
        heap_.push_back(entry);
        std::push_heap(heap_.begin(), heap_.end(), Later());
    }
    void pop() {
        std::pop_heap(heap_.begin(), heap_.end(), Later());
        heap_.pop_back();
    }
    [[nodiscard]] bool is_withdrawn(const Entry& entry) const;
    void drop_withdrawn();

    std::vector<Entry> heap_;
    boost::unordered_flat_map<Count, Notice> notices_;  // by ticket
    std::size_t withdrawn_ = 0;
    Count serial_ = 0;
    Count last_ticket_ = 0;
};

}  // namespace simrun::engine::nets
