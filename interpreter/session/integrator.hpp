// Carries the INTEGRATE variables from one event to the next, and watches their thresholds.
#pragma once

#include <functional>
#include <vector>

#include "entities/run.hpp"

namespace simrun {

class Integrator {
public:
    explicit Integrator(Run& run) : run_(run) {}

    // Moves the clock to `end`, or to an earlier crossing, for which it schedules a transaction.
    void advance(Time end, const std::function<void()>& after_each_step);

private:
    using Levels = std::vector<double>;  // one for each equation that is switched on

    Levels begin();
    void set(const Levels& levels, Time time);
    void rates(const Levels& levels, Levels& result, Time time);
    // For each threshold, how far above it its variable is.
    std::vector<double> gaps(const Levels& levels, Time time);
    Levels levels_at(const Levels& from, Time start, Time time);
    Time first_crossing(const Levels& from, Time start, Time end, const std::vector<double>& before);
    void fire(Levels levels, Time time, const std::vector<double>& before);

    Run& run_;
    std::vector<const Equation*> equations_;
    Time step_ = 0;  // the size to try next; 0 at first
};

}  // namespace simrun
