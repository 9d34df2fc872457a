// The equations of one system: the rates at any time and levels, with the branches of their kinks held.
//
// A switch can push its own variable back from both sides, as in a tank whose outflow is on only above empty, and is
// greater than its inflow. It would then flip without end. Instead the variable slides along the switch, at the blend
// of the two sides' rates that keeps it there (Filippov's solution).
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <vector>

#include "engine/integration/equation.hpp"

namespace simrun::engine {

// One for each equation that is switched on. Most systems of a large model are tiny, and then lie in one piece.
using Levels = boost::container::small_vector<double, 2>;

// The system at one moment.
struct Reading {
    Time time = 0;
    Levels levels;
    Levels rates;
    std::vector<double> marks;    // the level of each threshold
    std::vector<double> signals;  // the value of each of Rates::signals()
};

// The levels after a time at steady rates.
Levels moved(Levels levels, const Levels& rates, Time time);

// From 1 to 2 in size, of either sign, and unlike its neighbours. So nudges of several variables do not cancel.
double nudge(std::size_t index);

class Rates {
public:
    explicit Rates(Run& run) : run_(run) {}

    // Takes on those of the equations that are switched on, and returns their time and levels.
    void begin(const std::vector<Equation*>& equations, Reading& now);
    // Lets go of them, with their values as `now` has them.
    void end(const Reading& now);
    [[nodiscard]] const std::vector<Equation*>& equations() const { return equations_; }
    // Puts the run's clock and variables there.
    void set(Time time, const Levels& levels);

    void evaluate(Time time, const Levels& levels, Levels& rates);
    // Each of these three fills in the rest of a reading from its time and levels.
    void read(Reading& reading);
    void choose_branches(Reading& reading);
    // This signal has just left its range. False unless the other side pushes it back: then choose the branches.
    bool slide(Reading& reading, std::size_t signal);

    [[nodiscard]] const std::vector<Signal>& signals() const { return signals_; }
    [[nodiscard]] const Equation& owner_of(std::size_t signal) const;
    // False if each has stood still since the branches were chosen.
    [[nodiscard]] bool have_signals_moved() const;
    [[nodiscard]] bool is_sliding() const { return !surfaces_.empty(); }

    // About the length of a step. Slopes are measured over a small part of it.
    Time time_scale = 0;

private:
    using Mode = std::vector<Kinks>;  // one choice of all branches, by equation
    struct Place {
        std::size_t equation;
        std::size_t position;
    };

    void evaluate_in(Mode& mode, Kinks::Manner manner, Time time, const Levels& levels, Levels& rates,
                     std::vector<double>* marks);
    void blend(Time time, const Levels& levels, Levels& rates);
    std::vector<double> drifts(Time time, const Levels& levels, double pace, const Levels& rates);
    std::vector<double> fingerprints(Mode& mode, const Reading& at);
    [[nodiscard]] Place place_of(std::size_t signal) const;
    void list_signals();

    Run& run_;
    std::vector<Equation*> equations_;
    // The first is the mode of the step. Each surface adds one, which differs from it in that switch alone.
    std::vector<Mode> modes_{1};
    std::vector<Place> surfaces_;  // in the first mode
    std::vector<double> shares_;   // of each further mode in the blend
    std::vector<Signal> signals_;  // of each mode in turn, and then the shares
};

}  // namespace simrun::engine
