// What blocks, transitions, procedures and operators can do to places and events, and what that wakes.
#pragma once

#include <functional>

#include "engine/run.hpp"

namespace simrun::engine::nets {

// The place must have room.
inline void deposit(Run& run, Place& place, Transaction& token) {
    place.add(run, token, run.now());
    run.note({NetMove::Kind::token, place, &token});
    if (place.reader != nullptr && &place.front() == &token) {
        place.reader->wake();
    }
    run.chains.changed(place);
}

// A transaction that has just entered a PUT block leaves it for the place.
inline void deposit_from_block(Run& run, Place& place, Transaction& transaction) {
    run.count_exit(transaction);
    transaction.current_block = no_block;
    deposit(run, place, transaction);
}

// The place must have room.
Transaction& deposit_new_token(Run& run, Place& place);

void admit_delayed(Run& run, Place& place);

// The place may have gained room. Those that wait at a PUT get it before any transition can.
inline void offer_room(Run& run, Place& place) {
    if (!place.delayed.empty()) {
        admit_delayed(run, place);
    }
    if (!place.blocked_writers.empty() && place.room() > 0) {
        for (Arc* writer : place.blocked_writers) {
            writer->blocked = false;
            writer->transition->make_ready();
        }
        place.blocked_writers.clear();
    }
    run.chains.changed(place);
}

inline void wait_for_room(Arc& output) {
    if (!std::exchange(output.blocked, true)) {
        output.place->blocked_writers.push_back(&output);
    }
}

// Evaluates a guard or a check, so that EventChains::watch() can then attach a watcher to all that it read.
template <class Condition>
auto noting_reads(Run& run, Condition condition) {
    const RetryChains::Recording entities(run.chains.retry);
    const ScopedValue variables(run.net.recording, true);
    return condition();
}

double watch_in_time(Run& run, Watcher& watcher, std::function<double(Run&)> condition, double outcome);

// The condition has just given `outcome`, under noting_reads(). The watcher sleeps until it may give another.
// Returns the outcome to go by, as Lookouts::post() does.
template <class Condition>
double watch_condition(Run& run, Watcher& watcher, Condition condition, double outcome) {
    if (run.chains.watch(watcher) || (run.is_hybrid && run.chains.has_read_continuous())) [[unlikely]] {
        return watch_in_time(run, watcher, condition, outcome);
    }
    return outcome;
}

// Returns the ticket of the notice.
Count schedule_event(Run& run, Event& event, Time delay, Value argument, bool with_ticket = true);

[[noreturn]] void fail_negative_delay(const Entity& entity, Time delay);

}  // namespace simrun::engine::nets
