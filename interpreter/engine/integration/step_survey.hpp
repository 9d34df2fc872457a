// Looks inside a step for what its ends do not show: a bump that it stepped over, a kink, a level passed twice.
#pragma once

#include <array>
#include <boost/container/static_vector.hpp>
#include <functional>
#include <optional>

#include "engine/integration/ode_stepper.hpp"

namespace simrun::engine {

// The polynomial through five evenly spaced values, at 0, 1/4, 1/2, 3/4 and 1. It shows where to look between them.
class Quartic {
public:
    using Places = boost::container::static_vector<double, 4>;  // rising, and between 0 and 1

    explicit Quartic(const std::array<double, 5>& values);
    // The one with this slope at 0, through the values at 0, 1/2, 3/4 and 1.
    Quartic(double first_slope, const std::array<double, 4>& values);

    [[nodiscard]] double at(double place) const;
    // Its values stay between these.
    [[nodiscard]] double floor() const;
    [[nodiscard]] double ceiling() const;
    [[nodiscard]] double first_slope() const { return 4 * points_[1]; }
    [[nodiscard]] double last_slope() const { return 4 * (points_[4] - points_[3]); }
    [[nodiscard]] Places turning_points() const;
    [[nodiscard]] Places zeros() const;

private:
    double first_;
    std::array<double, 5> points_;  // Bézier control points, minus the first value, so that a constant's are exactly 0
};

// What is surveyed: a step of some equations, or a condition over a stretch of time. Its branches are held.
class Course {
public:
    virtual ~Course() = default;

    // Fills in the rest of a reading from its time.
    virtual void read(Reading& reading) = 0;
    [[nodiscard]] virtual const std::vector<Signal>& signals() const = 0;
};

class StepSurvey {
public:
    using Measure = std::function<double(const Reading&)>;

    // The most that an angle may turn in one step, so that no wave falls between two samples.
    static constexpr double most_radians = 1;

    explicit StepSurvey(Course& course) : course_(course) {}

    void take(const Reading& from, Time end);

    [[nodiscard]] const Reading& first() const { return quarters_.front(); }
    // The end of the step, or of what is left of it after the cuts.
    [[nodiscard]] const Reading& last() const { return last_; }
    [[nodiscard]] Time length() const { return quarters_.back().time - first().time; }
    [[nodiscard]] Quartic curve(const Measure& measure) const;

    // The most that the angle of any Sin, Cos or Tan turns, in radians.
    [[nodiscard]] double widest_turn() const;
    // The time of a bump or a steep rise that lies between the step's samples.
    std::optional<Time> hidden_bump();
    // Returns the signal whose branch ends first, if any does. Those that move less than `negligible` are ignored.
    // So is one that rests on the end of its range, and strays beyond it by less than `false_start` of its whole move.
    std::optional<std::size_t> cut_at_first_kink(double negligible, double false_start = 0);
    // If `excess` goes above `margin`, cuts the step where it rose through 0.
    bool cut_at_rise(const Measure& excess, double margin);

private:
    [[nodiscard]] Time time_at(double share) const { return first().time + share * length(); }
    const Reading& look(Time time);
    [[nodiscard]] double move_from_rest(const Measure& measure) const;
    void cut_between(Time left, double at_left, Time right, double at_right, const Measure& excess);

    Course& course_;
    std::array<Reading, 5> quarters_;
    Reading last_;
    Reading looked_at_;
};

}  // namespace simrun::engine
