#include "engine/kernel/event_chains.hpp"

namespace simrun::engine {

Transaction* EventChains::release_all_due_before(Time limit) {
    const Time time = next_event_time();
    if (time >= limit) {
        return nullptr;
    }
    release_next();
    if (!has_ready()) {
        return nullptr;
    }
    now_ = time;
    changed(clock_);
    return &take_ready();
}

void EventChains::release_next() {
    future_.take_earliest(due_);
    // Transactions of different priorities share one draw, although their priorities then part them.
    if (due_.size() > 1 && tie_stream_ != nullptr) {
        tie_breaker_.shuffle(due_, *tie_stream_);
    }
    for (Transaction* transaction : due_) {
        make_ready(*transaction);
    }
}

void EventChains::wake(Entity& entity) {
    RetryChains::wake_sleepers(entity, [this](Transaction& sleeper) { make_ready(sleeper); });
}

void EventChains::fail_to_sleep() {
    throw RunError("the transaction would wait for ever: the condition reads nothing whose change could wake it",
                   "give the block an exit for when the condition is false, or test a savevalue");
}

void EventChains::clear() {
    retry.clear();
    current_.clear();
    future_.clear();
    now_ = 0;
}

}  // namespace simrun::engine
