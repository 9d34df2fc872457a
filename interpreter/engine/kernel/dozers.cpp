#include "engine/kernel/dozers.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "engine/kernel/retry_chains.hpp"

namespace simrun::engine {
namespace {

// The threshold of a member that has been woken, and has not tried its block yet.
constexpr Time called = end_of_time;

constexpr std::size_t least_crowd = 64;
// Making the line costs as much as waking the crowd some 50 times, and it may be dropped again at once.
constexpr Count rounds_before_dozing = 256;

}  // namespace

bool Dozers::begin_for(const Entity& clock) {
    plain_rounds_ = std::cmp_less(clock.retry_count(), least_crowd) ? 0 : plain_rounds_ + 1;
    const auto& sleepers = RetryChains::chain_of(clock);
    const auto is_asleep = [](const RetryLink& link) { return link.transaction->state == State::asleep; };
    if (plain_rounds_ < rounds_before_dozing || !std::all_of(sleepers.begin(), sleepers.end(), is_asleep)) {
        return false;
    }
    for (const RetryLink& link : sleepers) {
        line_.put(*link.transaction, 0);
    }
    return true;
}

bool Dozers::wake_those_due(const Entity& clock, Time now) {
    const bool is_first_round = !are_kept();
    if (is_first_round && !begin_for(clock)) {
        return false;
    }
    tried_ = {std::numeric_limits<Priority>::max(), 0};
    std::size_t woken = 0;
    for (; const LineIndex::Member* due = line_.first_within(now); ++woken) {
        call(*due->transaction);
    }
    // The last of each priority is woken too. It marks where the others would be on the current events chain.
    for (const auto* last = line_.last(); last != nullptr; last = line_.last_before({last->place.priority, 0})) {
        if (last->threshold != called) {
            call(*last->transaction);
            ++woken;
        }
    }
    // Waking one through the line costs as much as waking dozens in the plain way.
    if (!is_first_round && woken > line_.size() / (least_crowd / 4)) {
        rouse();
    }
    return true;
}

void Dozers::call(Transaction& member) {
    line_.put(member, called);
    member.state = State::ready;
    current_.push_behind_peers(member);
}

void Dozers::note_try(const Transaction& transaction) {
    if (const LineIndex::Member* member = line_.find(transaction)) {
        tried_ = member->place;
    }
}

void Dozers::put(Transaction& sleeper, Time until) {
    note_try(sleeper);
    line_.put(sleeper, std::min(until, std::numeric_limits<Time>::max()));
}

void Dozers::remove(const Transaction& member) {
    note_try(member);
    line_.remove(member);
}

void Dozers::rouse() {
    Transaction* next_in_turn = nullptr;
    for (const auto* member = line_.last(); member != nullptr && tried_ < member->place;
         member = line_.last_before(member->place)) {
        Transaction& transaction = *member->transaction;
        if (member->threshold == called) {
            next_in_turn = transaction.state == State::ready ? &transaction : nullptr;
        } else if (next_in_turn != nullptr && next_in_turn->priority == transaction.priority) {
            transaction.state = State::ready;
            current_.push_ahead_of(*std::exchange(next_in_turn, &transaction), transaction);
        }
    }
    clear();
}

void Dozers::clear() {
    line_.clear();
    plain_rounds_ = 0;
}

}  // namespace simrun::engine
