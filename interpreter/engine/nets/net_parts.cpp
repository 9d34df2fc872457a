#include "engine/nets/net_parts.hpp"

#include "engine/run.hpp"

namespace simrun::engine::nets {

void Place::add_sorted(Run& run, Transaction& token) {
    const ScopedValue for_the_token(run.active, &token);
    sorted_.emplace(key->number(run), &token);
}

void Place::clear() {
    booked = 0;
    claimed = nullptr;
    occupancy = {};
    delayed.clear();
    blocked_writers.clear();
    queued_.clear();
    sorted_.clear();
}

void Transition::clear() {
    forget();
    for (Arc& output : outputs) {
        output.booked = output.blocked = false;
    }
    source = nullptr;
    choice = nullptr;
    occupancy = {};
    firing = fired = interrupted = 0;
}

void Event::clear() {
    forget();
    scheduled = runs = cancelled = pending = 0;
    check_held = false;
}

}  // namespace simrun::engine::nets
