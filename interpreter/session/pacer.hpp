// Keeps a run with a PACE from getting ahead of real time. It never sleeps: it pauses the run, and says for how long.
#pragma once

#include <optional>

#include "engine/scheduler/observer.hpp"

namespace simrun::session {

// What an instructor has chosen. It may change at any moment, and never changes a result.
struct Tempo {
    bool is_paused = false;
    std::optional<double> speed;  // in place of that of PACE
    // Up to this time the run neither waits nor pauses. The pacer clears it there.
    std::optional<Time> hurries_until;

    [[nodiscard]] double speed_of(const Run& run) const { return speed.value_or(run.net.clocks.speed); }
};

class Pacer final : public Observer {
public:
    // It must outlive the pacer.
    void follow(Tempo& tempo) { tempo_ = &tempo; }

    // Above 0 if it is the pacer that has paused the run.
    [[nodiscard]] double seconds_to_wait() const { return wait_; }

    // The run counts as on time from now. So it does not run faster to make up for a pause by the user.
    void start_from_now(const Run& run);
    // Adds the real time that has passed to the run's statistics.
    void count_seconds(Run& run);

    [[nodiscard]] Detail detail(const Run& run) const override;
    void run_begins(Run& run) override { start_from_now(run); }
    bool pauses_before(Run& run, const Next& next) override;

private:
    [[nodiscard]] double chosen_seconds_per_unit(const Run& run) const;
    void adopt_tempo(Run& run, Time next);
    double seconds_until(Run& run, Time next);

    Tempo unchanged_;
    Tempo* tempo_ = &unchanged_;

    // The timetable: model time t is due at start_seconds_ + (t - start_time_) * seconds_per_unit_.
    Time start_time_ = 0;
    double start_seconds_ = 0;
    double seconds_per_unit_ = 0;  // infinite during a pause

    double counted_seconds_ = 0;
    double wait_ = 0;
};

}  // namespace simrun::session
