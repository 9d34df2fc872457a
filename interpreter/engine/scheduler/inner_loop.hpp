// The loop at the heart of a run: move a transaction from block to block until it waits or ends, then take the next.
// It does only what is needed at every move, and returns to the Scheduler for all the rest.
#pragma once

#include "engine/graph/block.hpp"

namespace simrun::engine {

// How far the loop may go by itself, and where it has got to.
struct LoopState {
    const Block* const* blocks = nullptr;  // by number
    const Block* const* tried = nullptr;   // among them, or null
    Count attempts_left = 0;
    Time plain_until = 0;  // before this time, moving the clock needs nothing but the future events chain
};

enum class Pause {
    attempts_spent,  // the active transaction is about to try a block
    nothing_ready,   // and the clock may not simply move
    count_reached,
};

// A transaction in a TRANSFER BOTH or ALL tries each destination before it sleeps. It then starts afresh from there.
bool try_next_choice(Run& run, Transaction& refused);

inline Pause move_transactions(Run& run, LoopState& loop) {
    EventChains& chains = run.chains;
    Transaction* active = run.active;
    Count attempts_left = loop.attempts_left;
    const auto pause = [&](Pause reason) {
        loop.attempts_left = attempts_left;
        return reason;
    };
    while (attempts_left > 0) {
        loop.tried = loop.blocks + active->next_block;
        const Step step = (*loop.tried)->attempt(run, *active);
        --attempts_left;
        if (step == Step::refused) {
            active->delayed = true;
            if (active->has(choosing)) [[unlikely]] {
                if (try_next_choice(run, *active)) {
                    continue;
                }
            } else if (active->state == State::asleep && chains.has_ready()) {
                attempts_left -= (*loop.tried)->refuse_followers(run, attempts_left);
            }
        } else {
            if (step == Step::moved) {
                if (!chains.outranks(*active)) [[likely]] {
                    continue;
                }
                chains.put_back(*active);
            }
            if (run.termination_count() <= 0) [[unlikely]] {
                return pause(Pause::count_reached);
            }
        }
        if (chains.has_ready()) {
            active = &chains.take_ready();
        } else {
            run.call_guard.progress();
            active = chains.advance_to_next_event(loop.plain_until);
            if (active == nullptr) [[unlikely]] {
                return pause(Pause::nothing_ready);
            }
        }
        run.active = active;
    }
    return pause(Pause::attempts_spent);
}

}  // namespace simrun::engine
