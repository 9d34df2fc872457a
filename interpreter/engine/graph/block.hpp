// A block: one step in the life of a transaction. It is const and shared, and what changes lives in the Run.
#pragma once

#include "engine/run.hpp"

namespace simrun::engine {

// How an attempt to enter a block ended.
enum class Step {
    parked,   // entered, and is now on a chain or destroyed
    moved,    // entered, and may go on to its next block
    refused,  // did not enter, and waits
};

class Block {
public:
    virtual ~Block() = default;

    // A block that admits the transaction calls admit() before it acts. To send it elsewhere, it sets next_block.
    virtual Step attempt(Run& run, Transaction& active) const = 0;
    // The same, for a transaction that a GENERATE has made and that has not yet entered it.
    virtual Step take_arrival(Run& run, Transaction& active) const { return attempt(run, active); }

    // Called before the first run, and again by CLEAR.
    virtual void prime(Run& /*run*/) const {}

    // True if it never refuses and never holds a transaction.
    [[nodiscard]] virtual bool always_passes() const { return false; }

    // no_block for a typed block.
    [[nodiscard]] BlockNumber location() const { return location_; }
    void place_at(BlockNumber location) { location_ = location; }

    // ---- For a block that has just refused the active transaction. These only save time.

    // True if it is sure to refuse any other too.
    virtual bool refuses_all(Run& /*run*/) const { return false; }
    // It may put those next in turn to sleep, if it is sure to refuse them too. Returns how many attempts that spares,
    // which is at most `most`.
    virtual Count refuse_followers(Run& /*run*/, Count /*most*/) const { return 0; }
    // It is sure to refuse this one before that time, unless something else than the clock changes.
    virtual Time refuses_until(Run& /*run*/) const { return 0; }

protected:
    [[gnu::always_inline]] void admit(Run& run, Transaction& active) const { run.admit(active, location_); }

    // For a transaction that has entered and need not wait. If the scheduler would only have it try its next block, it
    // does so from here. Each kind of block then has a jump of its own, whose target the processor can foresee.
    [[gnu::always_inline]] static Step go_on(Run& run, Transaction& active) {
        if (!run.chains.turn.spend_one()) [[unlikely]] {
            return leave_to_scheduler(run);
        }
        return run.block_to_try(active).attempt(run, active);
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
    [[gnu::noinline]] static Step leave_to_scheduler(Run& run) {
        run.chains.turn.spend(-1);
        return Step::moved;
    }

    BlockNumber location_ = no_block;
};

// A block that is quicker in its usual case. `Kind` supplies perform(run, active), which is its attempt(). It may also
// supply is_usual(run, active), which has no effect on results. The compiler then makes two copies of perform(). If
// is_usual() has ruled out each call, that copy need not save registers. See EntityBlock for the gain.
template <class Kind>
class TunedBlock : public Block {
public:
    Step attempt(Run& run, Transaction& active) const final {
        if constexpr (requires { &Kind::is_usual; }) {
            if (!run.admits_plainly(active) || !kind().is_usual(run, active)) [[unlikely]] {
                return perform_in_any_case(run, active);
            }
        }
        return kind().perform(run, active);
    }

private:
    [[nodiscard]] const Kind& kind() const { return static_cast<const Kind&>(*this); }
    [[gnu::noinline]] Step perform_in_any_case(Run& run, Transaction& active) const {
        return kind().perform(run, active);
    }
};

// A block that never refuses and never holds. `Action` supplies act(run, active). It may supply is_usual() too.
template <class Action>
class PassingBlock : public TunedBlock<Action> {
public:
    [[gnu::always_inline]] Step perform(Run& run, Transaction& active) const {
        this->admit(run, active);
        static_cast<const Action*>(this)->act(run, active);
        return this->go_on(run, active);
    }

    [[nodiscard]] bool always_passes() const final { return true; }
};

}  // namespace simrun::engine
