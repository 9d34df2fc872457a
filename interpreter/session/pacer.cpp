#include "session/pacer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace simrun::session {
namespace {

// A sleep always ends a little late, and the run must make up for that. To make up for a stall would rush the operator.
constexpr double most_seconds_made_up = 0.25;
// Nobody knows how long a pause will be, so the caller is to ask again.
constexpr double wait_during_a_pause = 1;

}  // namespace

void Pacer::start_from_now(const Run& run) {
    wait_ = 0;
    start_time_ = run.now();
    start_seconds_ = counted_seconds_ = run.settings.seconds();
    seconds_per_unit_ = chosen_seconds_per_unit(run);
}

void Pacer::count_seconds(Run& run) {
    const double now = run.settings.seconds();
    const double passed = now - std::exchange(counted_seconds_, now);
    run.net.clocks.machine_seconds += std::isinf(seconds_per_unit_) ? 0 : passed;
}

Observer::Detail Pacer::detail(const Run& run) const {
    return tempo_->speed_of(run) > 0 && run.settings.wall_clock != nullptr ? Detail::instants : Detail::runs;
}

bool Pacer::pauses_before(Run& run, const Next& next) {
    wait_ = 0;
    if (next.action < Action::integrate || next.time == end_of_time) {
        return false;
    }
    if (tempo_->hurries_until) {
        if (next.time <= *tempo_->hurries_until) {
            return false;
        }
        tempo_->hurries_until.reset();
        count_seconds(run);
        start_from_now(run);
    }
    adopt_tempo(run, next.time);
    if (tempo_->is_paused) {
        wait_ = wait_during_a_pause;
    } else if (next.action == Action::move_clock) {  // integration goes ahead, since it may find an earlier instant
        wait_ = seconds_until(run, next.time);
    }
    return wait_ > 0;
}

double Pacer::chosen_seconds_per_unit(const Run& run) const {
    if (tempo_->is_paused) {
        return std::numeric_limits<double>::infinity();
    }
    const double speed = tempo_->speed_of(run);
    return speed > 0 ? run.net.clocks.scale / speed : 0;
}

// A new timetable begins where the old one has got to, so the part of a wait that is over still counts.
void Pacer::adopt_tempo(Run& run, Time next) {
    const double chosen = chosen_seconds_per_unit(run);
    if (chosen == seconds_per_unit_) {
        return;
    }
    count_seconds(run);
    const double now = run.settings.seconds();
    start_time_ = std::min(next, start_time_ + (now - start_seconds_) / seconds_per_unit_);
    start_seconds_ = now;
    seconds_per_unit_ = chosen;
}

double Pacer::seconds_until(Run& run, Time next) {
    const double now = run.settings.seconds();
    const double lag = now - (start_seconds_ + (next - start_time_) * seconds_per_unit_);
    run.net.clocks.largest_lag = std::max(run.net.clocks.largest_lag, lag);
    if (lag > most_seconds_made_up) {
        start_time_ = next;
        start_seconds_ = now - most_seconds_made_up;
    }
    return -lag;
}

}  // namespace simrun::session
