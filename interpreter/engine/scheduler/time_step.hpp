// The fixed-step clock of TIMESTEP. It stops only at whole steps, so what is due within a step happens at its end.
#pragma once

#include <algorithm>
#include <cmath>

#include "engine/run.hpp"

namespace simrun::engine {

// Of a step. Without it, 0.1 + 0.2 would fall into the fourth step of 0.1.
inline constexpr double step_tolerance = 1e-9;

// Beyond this, a real number cannot count steps or frames one by one.
inline constexpr double most_steps = 0x1p50;

// When something that is due at `due` happens, if the last instant was at `last`.
inline Time instant_of(const Run& run, Time due, Time last) {
    const Time step = run.net.clocks.step;
    if (step > 0 && due > last && due != end_of_time) {
        if (due / step > most_steps) {
            fail("the time step {:g} is too small to count up to time {:g}", step, due);
        }
        due = std::ceil(due / step - step_tolerance) * step;
    }
    return std::max(run.now(), due);
}

inline bool is_due(const Run& run, Time due, Time last) {
    return instant_of(run, due, last) <= run.now();
}

}  // namespace simrun::engine
