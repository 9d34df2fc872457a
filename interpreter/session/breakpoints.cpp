#include "session/breakpoints.hpp"

#include <algorithm>
#include <utility>

#include "engine/run.hpp"

namespace simrun::session {
namespace {

bool is_step_command(const Breakpoint& breakpoint) {
    return breakpoint.steps && breakpoint.ends_run;
}

// After the last entry of a STEP, GPSS World lets the clock go on until a transaction can move. A net halts at once.
bool ends_step_command(const Run& run, const Next& next) {
    return next.is_move() || next.time == end_of_time || !run.net.places.empty() || !run.net.events.empty();
}

}  // namespace

bool Breakpoints::pauses_before(Run& run, const Next& next) {
    hits_.clear();
    if (!std::exchange(lets_pass_, false)) {
        for (auto each = all_.begin(); each != all_.end();) {
            const bool hit = is_hit(*each, run, next);
            if (hit) {
                hits_.push_back(*each);
            }
            each = hit && (each->steps || each->time) ? all_.erase(each) : each + 1;
        }
    }
    if (hits_.empty() && next.action == Action::serve_agenda) {
        count_steps(1);
    }
    lets_pass_ = !std::ranges::all_of(hits_, is_step_command);
    return !hits_.empty();
}

void Breakpoints::note_other_pause(const Next& next) {
    hits_.clear();
    lets_pass_ = true;
    if (next.action == Action::serve_agenda) {
        count_steps(-1);
    }
}

bool Breakpoints::is_hit(Breakpoint& breakpoint, Run& run, const Next& next) const {
    if (is_step_command(breakpoint)) {
        return breakpoint.steps <= 0 && ends_step_command(run, next);
    }
    if (!next.is_move()) {
        return false;
    }
    if (breakpoint.steps) {
        return breakpoint.steps <= 0 && run.is_unfinished();
    }
    if (breakpoint.time) {
        return run.now() >= *breakpoint.time;
    }
    if (breakpoint.block == no_block && breakpoint.condition.is_given()) {
        const bool was_true = std::exchange(breakpoint.was_true, holds(breakpoint, run));
        return breakpoint.was_true && !was_true;
    }
    // STEP ignores STOP.
    if (run.active == nullptr || (breakpoint.ends_run && std::ranges::any_of(all_, is_step_command))) {
        return false;
    }
    return (breakpoint.block == no_block || breakpoint.block == run.active->next_block) &&
           (breakpoint.transaction == 0 || breakpoint.transaction == run.active->number) &&
           (!breakpoint.condition.is_given() || holds(breakpoint, run));
}

bool Breakpoints::holds(Breakpoint& breakpoint, Run& run) const {
    try {
        return peek(run, breakpoint.condition).number() != 0;
    } catch (const RunError& error) {
        if (!std::exchange(breakpoint.has_failed, true) && on_failure) {
            on_failure(breakpoint, error);
        }
        return false;
    }
}

void Breakpoints::count_steps(Count steps) {
    for (Breakpoint& breakpoint : all_) {
        if (breakpoint.steps) {
            *breakpoint.steps -= steps;
        }
    }
}

void Breakpoints::run_ends(Run& /*run*/) {
    remove_if(is_step_command);
}

}  // namespace simrun::session
