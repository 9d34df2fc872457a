// Keeps a run with a PACE from getting ahead of real time. It never sleeps: it pauses the run, and says for how long.
#pragma once

#include <algorithm>
#include <utility>

#include "engine/scheduler/observer.hpp"

namespace simrun::session {

class Pacer final : public Observer {
public:
    // Above 0 if it is the pacer that has paused the run.
    [[nodiscard]] double seconds_to_wait() const { return wait_; }

    // The run counts as on time from now. So it does not run faster to make up for a pause by the user.
    void start_from_now(const Run& run) {
        wait_ = 0;
        start_time_ = run.now();
        start_seconds_ = counted_seconds_ = run.settings.seconds();
    }
    // Adds the real time that has passed to the run's statistics.
    void count_seconds(Run& run) {
        const double now = run.settings.seconds();
        run.net.clocks.machine_seconds += now - std::exchange(counted_seconds_, now);
    }

    [[nodiscard]] Detail detail(const Run& run) const override {
        return is_paced(run) ? Detail::instants : Detail::runs;
    }
    void run_begins(Run& run) override { start_from_now(run); }

    // A run that is late does not wait, and its lag is noted.
    bool pauses_before(Run& run, const Next& next) override {
        wait_ = 0;
        if (next.action == Action::move_clock && next.time != end_of_time) {
            nets::Clocks& clocks = run.net.clocks;
            wait_ = start_seconds_ + (next.time - start_time_) * clocks.scale / clocks.speed - run.settings.seconds();
            clocks.largest_lag = std::max(clocks.largest_lag, -wait_);
        }
        return wait_ > 0;
    }

private:
    static bool is_paced(const Run& run) { return run.net.clocks.speed > 0 && run.settings.wall_clock != nullptr; }

    Time start_time_ = 0;
    double start_seconds_ = 0;
    double counted_seconds_ = 0;
    double wait_ = 0;
};

}  // namespace simrun::session
