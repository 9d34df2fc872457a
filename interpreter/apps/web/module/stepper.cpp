#include "apps/web/module/stepper.hpp"

#include <algorithm>

namespace simrun::apps {

Observer::Detail Stepper::detail(const Run& /*run*/) const {
    // It listens early, to learn where the last instant began. A longer instant seems to begin here.
    constexpr Count near = 1 << 20;
    return target && target->moment.moves - session_.moves() <= near ? Detail::instants : Detail::runs;
}

void Stepper::run_begins(Run& run) {
    ++runs_;
    // A run that was halted and goes on keeps its progress.
    if (unfinished_ != std::pair(run.termination_count(), run.end_time())) {
        first_count_ = run.termination_count();
        first_time_ = run.now();
    }
}

bool Stepper::pauses_before(Run& run, const Next& next) {
    // A run that a VARIABLE has begun by DoCommand cannot pause, and asks again.
    if (!target || has_arrived_) {
        return false;
    }
    const std::pair instant(clears_, run.now());
    const Moment& moment = target->moment;
    const bool can_rest = next.is_move() || (!target->needs_move && next.action != Action::end_instant);
    has_arrived_ = can_rest && session_.moves() >= moment.moves && instant >= std::pair(moment.clears, moment.clock);
    if (has_arrived_) {
        session_.breakpoints().note_other_pause(next);
    } else if (next.is_move() && std::exchange(instant_, instant) != instant) {
        instant_start_ = session_.moves();
    }
    return has_arrived_;
}

// While the count has not moved, as with a timer, nothing tells how long the run will be.
std::optional<double> Stepper::progress() const {
    const Run& run = session_.run();
    if (run.ends_by_clock() && run.end_time() > first_time_) {
        return (run.now() - first_time_) / (run.end_time() - first_time_);
    }
    if (first_count_ > 0 && run.visible_count() < first_count_) {
        return 1 - static_cast<double>(std::max<Count>(run.termination_count(), 0)) / static_cast<double>(first_count_);
    }
    return std::nullopt;
}

}  // namespace simrun::apps
