#include "engine/integration/step_survey.hpp"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>

namespace simrun::engine {
namespace {

using Bezier = boost::container::static_vector<double, 5>;

// De Casteljau's rule.
double bezier_at(const Bezier& curve, double x) {
    std::array<double, Bezier::static_capacity> points{};
    std::ranges::copy(curve, points.begin());
    for (std::size_t count = curve.size(); count > 1; --count) {
        for (std::size_t i = 0; i + 1 < count; ++i) {
            points[i] += x * (points[i + 1] - points[i]);
        }
    }
    return points.front();
}

// Apart from a constant factor.
Bezier derivative_of(Bezier points) {
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        points[i] = points[i + 1] - points[i];
    }
    points.pop_back();
    return points;
}

// Between two turning points there is at most one.
Quartic::Places zeros_of(const Bezier& points) {
    Quartic::Places zeros;
    if (const auto [least, most] = std::ranges::minmax(points); least >= 0 || most <= 0) {
        return zeros;
    }
    Quartic::Places ends = zeros_of(derivative_of(points));
    ends.push_back(1);
    double start = 0;
    for (const double end : ends) {
        const bool starts_below = bezier_at(points, start) < 0;
        if (starts_below != (bezier_at(points, end) < 0)) {
            double high = end;
            for (int halvings = 0; halvings < 50; ++halvings) {
                const double middle = (start + high) / 2;
                ((bezier_at(points, middle) < 0) == starts_below ? start : high) = middle;
            }
            zeros.push_back(high);
        }
        start = end;
    }
    return zeros;
}

}  // namespace

Quartic::Quartic(const std::array<double, 5>& values) : first_(values[0]) {
    const double a = values[1] - first_;
    const double b = values[2] - first_;
    const double c = values[3] - first_;
    const double d = values[4] - first_;
    points_ = {0, (48 * a - 36 * b + 16 * c - 3 * d) / 12, (-64 * a + 120 * b - 64 * c + 13 * d) / 18,
               (16 * a - 36 * b + 48 * c - 13 * d) / 12, d};
}

Quartic::Quartic(double first_slope, const std::array<double, 4>& values) : first_(values[0]) {
    const double b = values[1] - first_;
    const double c = values[2] - first_;
    const double d = values[3] - first_;
    const double second = first_slope / 4;
    const double fourth = (32 * c - 18 * b + 3 * second - 9 * d) / 9;
    points_ = {0, second, (16 * b - 4 * second - 4 * fourth - d) / 6, fourth, d};
}

double Quartic::at(double place) const {
    const double rest = 1 - place;
    const double inner = 4 * rest * rest * points_[1] + place * (6 * rest * points_[2] + 4 * place * points_[3]);
    return first_ + place * (rest * inner + place * place * place * points_[4]);
}

double Quartic::floor() const {
    return first_ + std::ranges::min(points_);
}

double Quartic::ceiling() const {
    return first_ + std::ranges::max(points_);
}

Quartic::Places Quartic::turning_points() const {
    return zeros_of(derivative_of({points_.begin(), points_.end()}));
}

Quartic::Places Quartic::zeros() const {
    Bezier points;
    for (const double point : points_) {
        points.push_back(first_ + point);
    }
    return zeros_of(points);
}

namespace {

StepSurvey::Measure signal_value(std::size_t signal) {
    return [signal](const Reading& at) { return at.signals[signal]; };
}

// A bell, Exp(-x^2), or a peak, 1/(1+x^2), is where the exponent or the divisor is far nearer to 0 than on either side.
bool is_far_nearer(Signal::Kind kind, double inside, double outside) {
    return kind == Signal::Kind::exponent ? inside < outside - 2 : inside < outside / 2;
}

}  // namespace

void StepSurvey::take(const Reading& from, Time end) {
    quarters_.front() = from;
    quarters_.back().time = end;
    for (std::size_t quarter = 1; quarter <= 4; ++quarter) {
        Reading& reading = quarters_[quarter];
        reading.time = quarter == 4 ? end : time_at(static_cast<double>(quarter) / 4);
        course_.read(reading);
    }
    last_ = quarters_.back();
}

const Reading& StepSurvey::look(Time time) {
    if (time == last_.time) {
        return last_;
    }
    if (const auto known = std::ranges::find(quarters_, time, &Reading::time); known != quarters_.end()) {
        return *known;
    }
    looked_at_.time = time;
    course_.read(looked_at_);
    return looked_at_;
}

Quartic StepSurvey::curve(const Measure& measure) const {
    std::array<double, 5> values{};
    std::ranges::transform(quarters_, values.begin(), std::cref(measure));
    return Quartic(values);
}

double StepSurvey::widest_turn() const {
    double widest = 0;
    for (std::size_t signal = 0; signal < course_.signals().size(); ++signal) {
        if (course_.signals()[signal].kind == Signal::Kind::angle) {
            const Quartic angle = curve(signal_value(signal));
            widest = std::max(widest, angle.ceiling() - angle.floor());
        }
    }
    return widest;
}

std::optional<Time> StepSurvey::hidden_bump() {
    for (std::size_t signal = 0; signal < course_.signals().size(); ++signal) {
        const Signal::Kind kind = course_.signals()[signal].kind;
        if (kind != Signal::Kind::exponent && kind != Signal::Kind::divisor) {
            continue;
        }
        const double at_ends = std::min(std::abs(first().signals[signal]), std::abs(last_.signals[signal]));
        const Quartic value = curve(signal_value(signal));
        if (!is_far_nearer(kind, std::max({value.floor(), -value.ceiling(), 0.0}), at_ends)) {
            continue;
        }
        // A divisor that passes through 0 is a pole, which the error shows, or else cancels, as in Sin(x)/x.
        const Quartic::Places zeros = kind == Signal::Kind::exponent ? value.zeros() : Quartic::Places();
        for (const double share : zeros.empty() ? value.turning_points() : zeros) {
            const Time time = time_at(share);
            const bool is_inside = time > first().time + OdeStepper::shortest_step(time) && time < last_.time;
            if (is_inside && is_far_nearer(kind, std::abs(look(time).signals[signal]), at_ends)) {
                return time;
            }
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> StepSurvey::cut_at_first_kink(double negligible, double false_start) {
    std::optional<std::size_t> found;
    for (std::size_t index = 0; index < course_.signals().size(); ++index) {
        if (negligible > 0) {
            if (const Quartic value = curve(signal_value(index)); value.ceiling() - value.floor() < negligible) {
                continue;
            }
        }
        const Signal& signal = course_.signals()[index];
        const auto above = [&signal, index](const Reading& at) { return at.signals[index] - signal.high; };
        const auto below = [&signal, index](const Reading& at) { return signal.low - at.signals[index]; };
        const auto leaves = [&](const Measure& excess) {
            return cut_at_rise(excess, false_start > 0 ? false_start * move_from_rest(excess) : 0);
        };
        const Time earliest = last_.time;
        const bool rises = std::isfinite(signal.high) && leaves(above);
        const bool falls = std::isfinite(signal.low) && leaves(below);
        if ((rises || falls) && (!found || last_.time < earliest - OdeStepper::shortest_step(earliest))) {
            found = index;
        }
    }
    return found;
}

// How far it moves in what is left of the step, if it sets out from 0 with no slope. Otherwise 0.
double StepSurvey::move_from_rest(const Measure& measure) const {
    const double start = measure(first());
    const double move = std::abs(measure(last_) - start);
    return std::abs(start) <= 1e-9 * move && std::abs(curve(measure).first_slope()) <= 1e-12 * move ? move : 0;
}

bool StepSurvey::cut_at_rise(const Measure& excess, double margin) {
    const Quartic shape = curve(excess);
    // The polynomial is only an approximation.
    if (shape.ceiling() + (shape.ceiling() - shape.floor()) / 100 <= margin) {
        return false;
    }
    // From each of these to the next, it only rises or only falls.
    boost::container::static_vector<Time, 10> times{last_.time};
    for (const Reading& quarter : quarters_) {
        times.push_back(quarter.time);
    }
    for (const double share : shape.turning_points()) {
        times.push_back(time_at(share));
    }
    std::ranges::sort(times);

    Time left = first().time;
    double at_left = excess(first());
    for (const Time time : times) {
        if (time > last_.time) {
            break;
        }
        const double value = excess(look(time));
        if (value > margin) {
            // If it was never below 0, the margin is all that there is to find.
            const double aim = at_left < 0 ? 0 : margin;
            cut_between(left, at_left - aim, time, value - aim, [&](const Reading& at) { return excess(at) - aim; });
            return true;
        }
        if (value < 0) {
            left = time;
            at_left = value;
        }
    }
    return false;
}

// The cut is never before the root, and as near to it as the clock can tell.
void StepSurvey::cut_between(Time left, double at_left, Time right, double at_right, const Measure& excess) {
    const auto blurred = [&](Time time, double value) {
        const double blur = std::abs(value - at_left) / (time - left) * OdeStepper::shortest_step(time) / 4;
        return value >= 0 && value <= blur ? 0 : value - blur / 2;
    };
    Time root = at_left < 0 ? right : left;
    if (at_left < 0 && blurred(right, at_right) > 0) {
        const auto function = [&](Time time) { return time > left ? blurred(time, excess(look(time))) : at_left; };
        const auto is_narrow = [](Time low, Time high) { return high - low <= OdeStepper::shortest_step(high) / 4; };
        std::uintmax_t most_tries = 200;
        root =
            boost::math::tools::toms748_solve(function, left, right, at_left, at_right, is_narrow, most_tries).second;
    }
    last_ = look(std::max(root, std::min(right, first().time + OdeStepper::shortest_step(root) / 4)));
}

}  // namespace simrun::engine
