// A kink is a place where a rate is not smooth: a comparison, a point of a FUNCTION, Int, Abs, @ and the like.
//
// A solver that only samples a rate can step over a short pulse. So while it takes a step, each such place keeps the
// branch that it had at the start, which makes the rate smooth, and shows the value that would decide it. The solver
// finds when that value leaves its range, steps to there, and has the branches chosen again.
// A condition can change only at a kink, so the same search finds when it does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "namespaces.hpp"

namespace simrun::engine {

// What one place showed. The last three kinds have no branches, but can hide a wave or a bump from a long step.
struct Signal {
    enum class Kind : std::uint8_t { sign, whole_part, interval, radicand, angle, exponent, divisor };
    static constexpr double unbounded = std::numeric_limits<double>::infinity();

    Kind kind;
    double value;
    double branch = 0;
    // The branch holds while the value is strictly between these.
    double low = -unbounded;
    double high = unbounded;
    double peak = 0;  // of a radicand, so far
};

// Those of one rate or condition, in the order in which its evaluation comes to them.
class Kinks {
public:
    enum class Manner : std::uint8_t {
        choose,  // every branch
        revise,  // only the branches whose values are not those of the last evaluation
        hold,
    };

    // Around each evaluation.
    void begin(Manner manner);
    void end();

    std::vector<Signal> signals;
    // A value has changed since the branches were chosen.
    bool has_moved = false;

    // ---- What expressions ask

    // -1, 0 or 1, as `a` is below, at or above `b`.
    double sign(double a, double b);
    double whole_part(double x);
    // The place of the first of `points` that is at or beyond x.
    std::size_t interval(std::span<const double> points, double x);
    // The value to take the square root of. A tank that drains by the root of its level may end slightly below empty.
    double radicand(double x);
    void show(Signal::Kind kind, double value) { pass({kind, value}); }

private:
    double pass(const Signal& fresh);
    double pass_branch(Signal fresh, double magnitude);

    Manner manner_ = Manner::choose;
    std::size_t next_ = 0;
    double largest_radicand_ = 0;
};

// For an index, whose fraction is about to be dropped.
inline double held_whole_part(Kinks* kinks, double x) {
    return kinks != nullptr ? kinks->whole_part(x) : x;
}

}  // namespace simrun::engine
