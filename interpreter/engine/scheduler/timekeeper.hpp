// Relates model time to the fixed step and to the machine's clock.
#pragma once

#include <algorithm>
#include <chrono>

#include "engine/run.hpp"

namespace simrun::engine {

class Timekeeper {
public:
    explicit Timekeeper(Run& run);

    // When something due at `due` happens, if the last instant was at `last`.
    [[nodiscard]] Time instant_of(Time due, Time last) const {
        return std::max(run_.now(), run_.net.clocks.step > 0 && due > last ? end_of_quantum(due) : due);
    }
    // The first frame after the present instant.
    [[nodiscard]] Time next_frame() const;

    void run_begins();
    void run_ends();
    // A late run does not wait, and its lag is noted.
    void wait_for(Time instant) {
        if (run_.net.clocks.speed > 0) {
            sleep_until(instant);
        }
    }

private:
    [[nodiscard]] Time end_of_quantum(Time due) const;
    [[nodiscard]] double seconds_since_start() const;
    void sleep_until(Time instant);

    Run& run_;
    Time start_ = 0;
    std::chrono::steady_clock::time_point machine_start_;
};

}  // namespace simrun::engine
