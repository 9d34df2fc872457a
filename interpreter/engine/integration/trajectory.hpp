// The levels of a system all along one step.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cmath>

#include "engine/integration/step_survey.hpp"

namespace simrun::engine {

// Filling at 2 for 5 minutes must give 10, and not 9.999999999999998. So at an event, or where it stops, a level that
// is within the rounding errors of a round number is that number. It has been integrated from `begun` to `time`.
inline double tidied(double level, double rate, Time begun, Time time) {
    constexpr double gathered_rounding = 1e-13;  // of many steps, as a share of what they have added up
    const double round = std::round(level * 1e6) / 1e6 + 0.0;
    const Time blur = OdeStepper::shortest_step(time) + gathered_rounding * (time - begun);
    return std::abs(round - level) <= gathered_rounding * std::abs(level) + std::abs(rate) * blur ? round : level;
}

struct Trajectory {
    struct Row {
        Quartic curve;
        double first_rate;
        double last_level;
    };

    Time begun = 0;
    Time start = 0;
    Time end = 0;
    boost::container::small_vector<Row, 1> rows;

    [[nodiscard]] double level_at(std::size_t row, Time time, Time last_event) const {
        const Row& own = rows[row];
        const double level = time >= end ? own.last_level : own.curve.at(std::max(time - start, 0.0) / (end - start));
        return time == last_event && time > start ? tidied(level, own.first_rate, begun, time) : level;
    }
};

}  // namespace simrun::engine
