// All that changes between events: variables, evolving parameters, and the conditions that wait for them.
// The scheduler asks it to move the clock, one step at a time.
#pragma once

#include <optional>
#include <vector>

#include "engine/integration/lookouts.hpp"
#include "engine/integration/sites.hpp"

namespace simrun::engine {

class Continuum {
    // The parts below need these first.
    Run& run_;
    Timetable timetable_;
    std::vector<BlockNumber> crossed_;

public:
    explicit Continuum(Run& run) : run_(run) {}

    Systems systems{run_, timetable_, crossed_};
    Sites sites{run_, systems};
    Lookouts lookouts{run_, timetable_, systems};

    // Moves the clock to the end of the next step, or to `goal`, the time of the next event. A threshold that is
    // crossed schedules its transaction, and a condition that changes is left to begin_instant().
    void step_towards(Time goal);
    void begin_instant();
    // With no event ahead: a time by which a condition will have changed or a threshold fired, or else end_of_time.
    Time foresee();
    // How far that has looked. Nothing if there was nothing to look for.
    [[nodiscard]] std::optional<Time> searched_until() const { return searched_until_; }

    // After commands, which may have changed any definition.
    void start_afresh();
    void clear();

private:
    void plan(Time goal);
    Time search_ahead(const std::vector<Equation*>& equations);

    std::optional<Time> searched_until_;
};

}  // namespace simrun::engine
