// The run-time state of the E-network, its events and its clocks. A model without them leaves all this empty.
#pragma once

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <memory>
#include <vector>

#include "engine/nets/net_parts.hpp"

namespace simrun::engine::nets {

// The ends of firings and the notices of events, by due time and then by order of entry. Ties are never shuffled.
// Invariant: the first entry is live. A cancelled one stays until it reaches the front, or until there are many.
class Agenda {
public:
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
    [[nodiscard]] Count notice_count() const { return static_cast<Count>(notices_.size()); }

    void add_firing(Transition& transition, Time due) {
        transition.due = due;
        transition.firing = ++serial_;
        push({due, serial_, &transition, 0});
    }
    void withdraw_firing(Transition& transition);

    // Returns the ticket with which the model can cancel it. An event's first notice has none that the model could use.
    Count add_notice(Notice notice, Time due, bool with_ticket);
    // Returns its event, or null if no such notice is pending.
    Event* withdraw_notice(Count ticket);

    // The transition or event of the first entry.
    [[nodiscard]] const Entity& first_to_act() const {
        const Entry& first = heap_.front();
        return first.transition != nullptr ? static_cast<const Entity&>(*first.transition)
                                           : *notices_.at(first.ticket).event;
    }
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

// What TIMESTEP and PACE have chosen, and what the machine's clock has measured in this measuring period.
struct Clocks {
    bool chosen = false;
    Time step = 0;     // 0 for the next-event clock
    double scale = 1;  // physical seconds for each unit of model time
    double speed = 0;  // physical seconds for each second of the machine; 0 never waits
    Time frame_period = 1;

    double machine_seconds = 0;
    double largest_lag = 0;
};

struct Net {
    // Each in text order.
    std::vector<Place*> places;
    std::vector<Transition*> readers;
    std::vector<Event*> events;
    std::vector<std::unique_ptr<Transition>> takers;  // the readers that are TAKE blocks

    Agenda agenda;
    ReadySet ready_readers;
    ReadySet woken_checks;
    Clocks clocks;

    Value event_argument = Value::integer(0);
    bool primed = false;
    bool at_standstill = false;

    // By name: entities that represent the user variables on which something depends.
    std::vector<std::unique_ptr<Entity>> variables;
    bool recording = false;

    void clear() {
        for (const auto& taker : takers) {
            taker->clear();
        }
        agenda = {};
        ready_readers.clear();
        woken_checks.clear();
        clocks.machine_seconds = clocks.largest_lag = 0;
        primed = at_standstill = false;
    }
};

}  // namespace simrun::engine::nets
