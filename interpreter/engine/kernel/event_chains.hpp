// The clock, and the chains that say who moves next. It knows nothing of blocks.
//
// Invariant: a transaction is in one place at a time. It is moving, or ready on the current events chain, or scheduled
// on the future events chain, or it waits: asleep on retry chains, or on a chain of some entity.
#pragma once

#include <boost/scope_exit.hpp>
#include <cassert>
#include <cstdint>
#include <utility>
#include <vector>

#include "engine/kernel/dozers.hpp"
#include "engine/kernel/entity.hpp"
#include "engine/kernel/future_chain.hpp"
#include "engine/kernel/priority_chain.hpp"
#include "engine/kernel/random.hpp"
#include "engine/kernel/retry_chains.hpp"
#include "engine/kernel/run_error.hpp"
#include "engine/kernel/transaction.hpp"
#include "engine/kernel/turn.hpp"

namespace simrun::engine {

// Puts transactions that are due at the same time in GPSS World's random order.
// The rule: draw an index into those that are left, take that one out, and keep the rest in order.
class TieBreaker {
public:
    void shuffle(std::vector<Transaction*>& tied, RandomStream& stream);

private:
    void shuffle_many(std::vector<Transaction*>& tied, RandomStream& stream);

    // Kept between ties so as not to allocate.
    std::vector<Transaction*> original_;
    std::vector<std::uint32_t> left_in_range_;
};

class EventChains {
public:
    // Without a stream, transactions that are due together move in chain order.
    explicit EventChains(RandomStream* tie_stream) : tie_stream_(tie_stream) {}

    [[nodiscard]] Time now() const { return now_; }
    // The time, for a condition: one that reads it is tried again whenever the clock moves.
    Time read_clock() {
        retry.read(clock_);
        return now_;
    }

    // For a condition that reads a variable which changes as time passes.
    void read_continuous() { retry.read(continuous_); }
    // Of the last condition.
    [[nodiscard]] bool has_read_clock() const { return retry.has_read(clock_); }
    [[nodiscard]] bool has_read_continuous() const { return retry.has_read(continuous_); }

    // ---- The current events chain

    [[gnu::always_inline]] void make_ready(Transaction& transaction) {
        note_ready(transaction);
        current_.push_behind_peers(transaction);
    }
    void put_back(Transaction& transaction) {
        note_ready(transaction);
        current_.push_ahead_of_peers(transaction);
    }
    void unready(Transaction& transaction) { current_.remove(transaction); }
    [[nodiscard]] bool has_ready() const { return !current_.empty(); }
    Transaction& first_ready() { return current_.front(); }
    Transaction& take_ready() {
        assert(has_ready() && first_ready().state == State::ready);
        return start_moving(current_.pop_front());
    }

    // It is cut short whenever the active transaction may no longer be the one to move.
    Turn turn;
    // True if it must yield to a ready one of higher priority.
    bool must_yield(const Transaction& active) {
        moving_priority_ = active.priority;
        return std::exchange(recalled_, false) || (has_ready() && first_ready().priority > active.priority);
    }
    void priority_changed(const Transaction& transaction) {
        if (transaction.state == State::moving) {
            moving_priority_ = transaction.priority;
        }
        if (has_ready()) {
            turn.cut_short();
        }
    }
    // The active transaction is to yield after its present block, as if it were outranked.
    void recall_active() {
        recalled_ = true;
        turn.cut_short();
    }

    // ---- The future events chain

    [[gnu::always_inline]] void schedule(Transaction& transaction, Time delay) {
        assert(delay >= 0 && "nothing is scheduled in the past");
        transaction.due = now_ + delay;
        future_.push(transaction);
    }
    // Returns the time that it had left.
    Time unschedule(Transaction& transaction) {
        assert(transaction.state == State::scheduled);
        future_.remove(transaction);
        return transaction.due - now_;
    }
    // The event at this time may turn out to have been cancelled.
    [[nodiscard]] Time next_event_time() const { return future_.empty() ? end_of_time : future_.earliest(); }

    // Moves the clock to the next event and returns the first transaction to move then; any others are made ready.
    // Nothing may be ready yet. Returns null if there is no event before `limit`, or if it had been cancelled.
    Transaction* advance_to_next_event(Time limit = end_of_time) {
        assert(!has_ready());
        if (!RetryChains::has_sleepers(clock_)) [[likely]] {
            if (const Event* alone = future_.take_if_alone(limit)) [[likely]] {
                assert(alone->transaction->due >= now_ && "the future chain is ordered by time");
                now_ = std::bit_cast<Time>(alone->key);  // the key is the bits of the due time
                return &start_moving(*alone->transaction);
            }
        }
        return release_all_due_before(limit);
    }

    // It wakes nobody.
    void set_clock(Time time) { now_ = time; }
    // What `read` would give at another time, if nothing else changed.
    template <class Read>
    double as_if_at(Time time, Read read) {
        const Time now = std::exchange(now_, time);
        BOOST_SCOPE_EXIT_ALL(&) {
            now_ = now;
        };
        return read();
    }

    // For a clock that has more to follow than this chain: makes ready all that are due at next_event_time().
    void release_next();
    void clock_moved() {
        if (RetryChains::has_sleepers(clock_) && !dozers_.wake_those_due(clock_, now_)) {
            wake(clock_);
        }
    }

    // ---- Waiting for a change

    RetryChains retry;

    // The transaction sleeps until one of the entities that its condition read has changed.
    void sleep(Transaction& transaction) {
        assert(transaction.state == State::moving);
        if (!retry.has_reads()) {
            fail_to_sleep();
        }
        retry.join(transaction);
        transaction.state = State::asleep;
    }

    // Puts those next in turn back to sleep for as long as `fails` holds, which must read no entity but those that the
    // last sleeper read. Returns how many it did.
    template <class Fails>
    Count sleep_while(Count most, Fails fails) {
        const Entity* const only = retry.only_read();
        Count count = 0;
        current_.remove_while([&](Transaction& follower) {
            if (count >= most || !follower.has(retrying) || !fails(follower)) {
                return false;
            }
            // The last sleeper has seen to it that this entity will wake them.
            if (follower.optional_details->retry_links->entity != only) [[unlikely]] {
                retry.join(follower);
            }
            follower.state = State::asleep;
            ++count;
            return true;
        });
        return count;
    }

    // It is to try its block again, although no entity has changed.
    void wake_alone(Transaction& sleeper) {
        rouse_if_dozing(sleeper);
        if (sleeper.state == State::asleep) {
            make_ready(sleeper);
        }
    }
    // It has entered a block, or is sent to another.
    void stop_retrying(Transaction& transaction) {
        if (dozers_.contains(transaction)) [[unlikely]] {
            dozers_.remove(transaction);
        }
        retry.leave(transaction);
    }

    // If so, doze() must follow its sleep().
    [[nodiscard]] bool may_doze(const Transaction& sleeper) const {
        return dozers_.are_kept() && RetryChains::is_on_chain_of(clock_, sleeper);
    }
    void doze(Transaction& sleeper, Time until) { dozers_.put(sleeper, until); }
    // Before the chains are shown, or something is changed that a dozer's time may follow from.
    void rouse_dozers() {
        if (dozers_.are_kept()) {
            dozers_.rouse();
        }
    }
    // Before something is done to a transaction that may be waiting.
    void rouse_if_dozing(const Transaction& transaction) {
        if (dozers_.contains(transaction)) [[unlikely]] {
            dozers_.rouse();
        }
    }

    // As sleep(), for a guard or a check. It is not woken each time that the clock moves. Returns whether it has read
    // the clock.
    bool watch(Watcher& watcher) {
        watcher.asleep = true;
        return retry.watch(watcher, clock_);
    }

    void changed(Entity& entity) {
        if (entity.is_heeded()) [[unlikely]] {
            tell_of_change(entity);
        }
    }

    [[nodiscard]] const PriorityChain& current_chain() const { return current_; }
    [[nodiscard]] const FutureChain& future_chain() const { return future_; }

    // Empties every chain and sets the clock to 0.
    void clear();

private:
    void note_ready(Transaction& transaction) {
        transaction.state = State::ready;
        if (transaction.priority > moving_priority_) [[unlikely]] {
            turn.cut_short();
        }
    }
    Transaction& start_moving(Transaction& transaction) {
        transaction.state = State::moving;
        moving_priority_ = transaction.priority;
        return transaction;
    }
    Transaction* release_all_due_before(Time limit);
    void tell_of_change(Entity& entity);
    [[gnu::noinline]] void wake(Entity& entity);
    [[noreturn]] static void fail_to_sleep();

    Time now_ = 0;
    Priority moving_priority_ = 0;
    bool recalled_ = false;
    PriorityChain current_;
    Entity clock_{{"the", 0, "clock"}};
    FutureChain future_;
    RandomStream* tie_stream_;
    TieBreaker tie_breaker_;
    std::vector<Transaction*> due_;
    Dozers dozers_{current_};
    Entity continuous_{{"a", 0, "continuous variable"}};
};

}  // namespace simrun::engine
