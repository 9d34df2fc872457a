// A block: one step in the life of a transaction. It is const and shared, and what changes lives in the Run.
#pragma once

#include "engine/run.hpp"

namespace simrun::engine {

// How an attempt to enter a block ended.
enum class Step {
    moved,    // entered, and may go on to its next block
    parked,   // entered, and is now on a chain or destroyed
    refused,  // did not enter, and waits
};

class Block {
public:
    virtual ~Block() = default;

    // A block that admits the transaction calls admit() before it acts. To send it elsewhere, it sets next_block.
    virtual Step attempt(Run& run, Transaction& active) const = 0;

    // This block has just put a transaction to sleep. It may do the same to those next in turn, at most so many, that
    // it is sure to refuse too. Returns how many it did.
    virtual Count refuse_followers(Run& /*run*/, Count /*most*/) const { return 0; }

    // Called before the first run, and again by CLEAR.
    virtual void prime(Run& /*run*/) const {}

    // True if it never refuses and never holds a transaction.
    [[nodiscard]] virtual bool always_passes() const { return false; }

    // no_block for a typed block.
    [[nodiscard]] BlockNumber location() const { return location_; }
    void place_at(BlockNumber location) { location_ = location; }

protected:
    void admit(Run& run, Transaction& active) const { run.admit(active, location_); }

    // For a transaction that has entered and need not wait. If the scheduler would only have it try its next block, it
    // does so from here. Each kind of block then has a jump of its own, whose target the processor can foresee.
    [[gnu::always_inline]] static Step go_on(Run& run, Transaction& active) {
        if (run.turn.attempts_left <= 0 || run.chains.may_be_outranked()) [[unlikely]] {
            return Step::moved;
        }
        return run.turn.next_attempt(active).attempt(run, active);
    }

    // Refuses a transaction until something that its condition read has changed. One that is choosing among
    // several blocks sleeps only after the last has refused it.
    static Step refuse_until_change(Run& run, Transaction& active) {
        if (!active.has(choosing)) {
            run.chains.sleep(active);
        }
        return Step::refused;
    }

    // For a block that takes time, which a transaction may not spend until it has all its facilities back.
    static Step refuse_while_preempted(Run& run, Transaction& active) {
        if (active.has(choosing)) {
            for (Entity* facility : active.details().preempted_from) {
                run.chains.retry.depend_on(*facility);
            }
        } else {
            active.state = State::held;
        }
        return Step::refused;
    }

private:
    BlockNumber location_ = no_block;
};

// A block that never refuses and never holds. `Action` supplies act(run, active).
template <class Action>
class PassingBlock : public Block {
public:
    Step attempt(Run& run, Transaction& active) const final {
        admit(run, active);
        static_cast<const Action*>(this)->act(run, active);
        return go_on(run, active);
    }

    [[nodiscard]] bool always_passes() const final { return true; }
};

}  // namespace simrun::engine
