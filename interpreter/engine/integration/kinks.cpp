#include "engine/integration/kinks.hpp"

#include <algorithm>
#include <cmath>

namespace simrun::engine {

void Kinks::begin(Manner manner) {
    manner_ = manner;
    next_ = 0;
    has_moved = has_moved && manner == Manner::hold;
}

void Kinks::end() {
    if (manner_ != Manner::hold) {
        signals.erase(signals.begin() + static_cast<std::ptrdiff_t>(next_), signals.end());
    }
}

// Returns the branch to take.
double Kinks::pass(const Signal& fresh) {
    if (next_ == signals.size() || signals[next_].kind != fresh.kind) {
        // Held branches lead the same way each time, unless something else decides: IF (Level), with no comparison.
        if (manner_ == Manner::hold) {
            next_ = signals.size();
            has_moved = true;
            return fresh.branch;
        }
        signals.insert(signals.begin() + static_cast<std::ptrdiff_t>(next_), fresh);
    }
    Signal& signal = signals[next_++];
    if (manner_ == Manner::choose || (manner_ == Manner::revise && signal.value != fresh.value)) {
        signal = fresh;
    }
    has_moved = has_moved || signal.value != fresh.value;
    signal.value = fresh.value;
    return signal.branch;
}

// The range is widened by a rounding error, so that a value that rests on its end has not left it.
double Kinks::pass_branch(Signal fresh, double magnitude) {
    const auto margin = [magnitude](double bound) {
        using Limits = std::numeric_limits<double>;
        return 4 * Limits::epsilon() * std::max(magnitude, std::abs(bound)) + Limits::min();
    };
    fresh.low -= margin(fresh.low);
    fresh.high += margin(fresh.high);
    return pass(fresh);
}

double Kinks::sign(double a, double b) {
    const double branch = a > b ? 1 : a < b ? -1 : 0;
    return pass_branch(
        {Signal::Kind::sign, a - b, branch, a < b ? -Signal::unbounded : 0, a > b ? Signal::unbounded : 0},
        std::abs(b));
}

double Kinks::whole_part(double x) {
    const double whole = std::trunc(x);
    return pass_branch(
        {Signal::Kind::whole_part, x, whole, whole > 0 ? whole : whole - 1, whole < 0 ? whole : whole + 1}, 0);
}

std::size_t Kinks::interval(std::span<const double> points, double x) {
    const auto upper = std::ranges::lower_bound(points, x);
    const Signal fresh{Signal::Kind::interval, x, static_cast<double>(upper - points.begin()),
                       upper == points.begin() ? -Signal::unbounded : *(upper - 1),
                       upper == points.end() ? Signal::unbounded : *upper};
    return std::min(static_cast<std::size_t>(pass_branch(fresh, 0)), points.size());
}

double Kinks::radicand(double x) {
    if (manner_ != Manner::hold) {
        largest_radicand_ = std::max(largest_radicand_, x);
    }
    const double slack = 1e-10 * largest_radicand_ + 1e-30;
    if (x < -slack && manner_ == Manner::choose) {
        return x;
    }
    // The slope of a square root is infinite at 0, which no method can follow. So very near 0, a straight line is used.
    const bool is_known = next_ < signals.size() && signals[next_].kind == Signal::Kind::radicand;
    const double peak = std::max(is_known ? signals[next_].peak : 0, manner_ == Manner::hold ? 0 : x);
    const double knee = 1e-16 * peak + 1e-40;
    const Signal fresh = x >= knee ? Signal{Signal::Kind::radicand, x, 1, knee, Signal::unbounded, peak}
                                   : Signal{Signal::Kind::radicand, x, 0, -slack, knee, peak};
    const double positive = std::max(x, 0.0);
    return pass_branch(fresh, 0) == 1 ? positive : positive * std::min(positive / knee, 1.0);
}

}  // namespace simrun::engine
