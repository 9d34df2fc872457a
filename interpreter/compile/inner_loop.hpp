// The loop at the heart of a run: move a transaction from block to block until it waits or ends, then take the next.
// It does only what is needed at every move, and returns to the Mover for all the rest.
#pragma once

#include "compile/block.hpp"

namespace simrun {

// How far the loop may go by itself, and where it has got to.
struct Course {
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

// It starts with the active transaction. `attempt` has it try the block that `course.tried` names, and may go on
// through those below, keeping that up to date.
template <Step (&attempt)(Run&, Course&, Transaction&)>
Pause move_transactions(Run& run, Course& course) {
    Scheduler& scheduler = run.scheduler;
    Transaction* active = run.active;
    Count attempts_left = course.attempts_left;
    const auto pause = [&](Pause reason) {
        course.attempts_left = attempts_left;
        return reason;
    };
    while (attempts_left > 0) {
        const Block* const* const first = course.tried = course.blocks + active->next_block;
        const Step step = attempt(run, course, *active);
        attempts_left -= course.tried - first + 1;
        if (step == Step::refused) {
            active->delayed = true;
            if (active->has(choosing)) [[unlikely]] {
                if (try_next_choice(run, *active)) {
                    continue;
                }
            } else if (active->state == State::asleep && scheduler.has_ready()) {
                attempts_left -= (*course.tried)->refuse_followers(run, attempts_left);
            }
        } else {
            if (step == Step::moved) {
                if (!scheduler.outranks(*active)) [[likely]] {
                    continue;
                }
                scheduler.put_back(*active);
            }
            if (run.termination_count() <= 0) [[unlikely]] {
                return pause(Pause::count_reached);
            }
        }
        if (scheduler.has_ready()) {
            active = &scheduler.take_ready();
        } else {
            run.workload.progress();
            active = scheduler.advance_to_next_event(course.plain_until);
            if (active == nullptr) [[unlikely]] {
                return pause(Pause::nothing_ready);
            }
        }
        run.active = active;
    }
    return pause(Pause::attempts_spent);
}

using InnerLoop = Pause (*)(Run&, Course&);

// One block to an attempt, each by a virtual call.
Pause move_with_no_shortcuts(Run& run, Course& course);

}  // namespace simrun
