#include "engine/kernel/event_chains.hpp"

#include <algorithm>
#include <bit>

namespace simrun::engine {

void TieBreaker::shuffle(std::vector<Transaction*>& tied, RandomStream& stream) {
    // Closing each gap takes time in proportion to the list, which is the cheaper way only for a short one.
    constexpr std::size_t short_list = 512;
    if (tied.size() > short_list) {
        shuffle_many(tied, stream);
        return;
    }
    for (auto next = tied.begin(); tied.end() - next > 1; ++next) {
        const auto picked = next + stream.below(static_cast<std::uint32_t>(tied.end() - next));
        std::rotate(next, picked, picked + 1);
    }
}

// A Fenwick tree counts those left in each range, and so finds the nth of them in logarithmic time.
void TieBreaker::shuffle_many(std::vector<Transaction*>& tied, RandomStream& stream) {
    const auto count = static_cast<std::uint32_t>(tied.size());
    const std::uint32_t width = std::bit_ceil(count);
    original_ = tied;
    left_in_range_.resize(width);
    for (std::uint32_t end = 1; end < width; ++end) {
        left_in_range_[end] = end & -end;
    }
    for (std::uint32_t taken = 0; taken < count; ++taken) {
        std::uint32_t to_skip = stream.below(count - taken);
        std::uint32_t place = 0;
        for (std::uint32_t half = width / 2; half > 0; half /= 2) {
            std::uint32_t& left = left_in_range_[place + half];
            if (left <= to_skip) {
                to_skip -= left;
                place += half;
            } else {
                --left;
            }
        }
        tied[taken] = original_[place];
    }
}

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
    clock_moved();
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

void EventChains::tell_of_change(Entity& entity) {
    entity.tell_listeners(now_);
    if (RetryChains::has_sleepers(entity)) {
        wake(entity);
    }
}

void EventChains::wake(Entity& entity) {
    if (dozers_.are_kept()) {
        for (const RetryLink& link : RetryChains::chain_of(entity)) {
            rouse_if_dozing(*link.transaction);
        }
    }
    RetryChains::wake_sleepers(entity, [this](Transaction& sleeper) { make_ready(sleeper); });
}

void EventChains::fail_to_sleep() {
    throw RunError("the transaction would wait for ever: the condition reads nothing whose change could wake it",
                   "give the block an exit for when the condition is false, or test a savevalue");
}

void EventChains::clear() {
    dozers_.clear();
    retry.clear();
    current_.clear();
    future_.clear();
    now_ = 0;
}

}  // namespace simrun::engine
