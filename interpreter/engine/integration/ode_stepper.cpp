#include "engine/integration/ode_stepper.hpp"

#include <algorithm>
#include <boost/numeric/odeint/stepper/rosenbrock4.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <cmath>
#include <limits>
#include <utility>

template <>
struct boost::numeric::odeint::is_resizeable<simrun::engine::Levels> : boost::true_type {};

namespace simrun::engine {
namespace {

namespace odeint = boost::numeric::odeint;
using Column = boost::numeric::ublas::vector<double>;
using Jacobian = boost::numeric::ublas::matrix<double>;

// The errors of many steps add up, so each gets only this share of the tolerance.
constexpr double share_of_a_step = 0.01;
// Errors are relative down to this size. A variable that starts from 0 has no other scale.
constexpr double negligible_level = 1e-40;
// A level can be too small to follow, as the root of a nearly empty tank's depth is. While steps stay tiny, ever more
// of each variable's largest size counts as negligible: a further decade for so many steps, up to a thousandth of it.
constexpr double steps_to_a_decade = 100;
constexpr double most_slow_steps = 37 * steps_to_a_decade;
// Beyond this, the matrix alone would take more than 200 MB.
constexpr std::size_t most_implicit_equations = 3000;

Column column_of(const Levels& levels) {
    Column column(levels.size());
    std::ranges::copy(levels, column.begin());
    return column;
}

// A guess: the time in which the quickest level changes by a twentieth.
Time first_length(const Reading& from, Time time_left) {
    Time length = end_of_time;
    for (std::size_t i = 0; i < from.levels.size(); ++i) {
        length = from.rates[i] != 0 ? std::min(length, std::abs(from.levels[i] / from.rates[i]) / 20) : length;
    }
    return length < end_of_time ? std::max(length, time_left / 1000) : time_left / 1000;
}

}  // namespace

struct OdeStepper::Methods {
    // Boost 1.81 has d4 with the wrong sign, which spoils the order when a rate reads the clock. This is the value in
    // Hairer and Wanner's RODAS.
    struct RodasCoefficients : odeint::default_rosenbrock_coefficients<double> {
        const double d4 = -0.03620000000000023;
    };

    odeint::runge_kutta_dopri5<Levels, double, Levels, double, odeint::range_algebra, odeint::default_operations,
                               odeint::always_resizer>
        dormand_prince;
    odeint::rosenbrock4<double, RodasCoefficients, odeint::always_resizer> rosenbrock;
    Jacobian jacobian;
    Column by_time;
};

OdeStepper::OdeStepper(Rates& rates, double tolerance)
    : rates_(rates), tolerance_(tolerance), methods_(std::make_unique<Methods>()) {}

OdeStepper::~OdeStepper() = default;

Time OdeStepper::shortest_step(Time now) {
    return 16 * std::numeric_limits<Time>::epsilon() * now + 1e-20;
}

void OdeStepper::shorten_to(Time length) {
    experience.length = std::min(experience.length, length);
}

// The cost of an implicit step, in explicit steps. The terms are the stages, the Jacobian and two factorisations.
double OdeStepper::cost_of_implicit() const {
    const auto count = static_cast<double>(from_->levels.size());
    return (20 + count + count * count / 80) / 9;
}

// Returns the length to try.
Time OdeStepper::choose_method(Time time_left) {
    const double cost = cost_of_implicit();
    const Time length = std::min(experience.length, time_left);
    const bool may_be_implicit = from_->levels.size() <= most_implicit_equations;
    is_implicit_ = experience.is_stiff = experience.is_stiff && may_be_implicit;
    if (!experience.is_stiff && (!may_be_implicit || time_left < cost * length)) {
        return length;
    }
    // So trials take about a tenth of the time.
    if (++experience.steps_since_trial < 10 * (experience.is_stiff ? 1 : cost)) {
        return length;
    }
    experience.steps_since_trial = 0;
    is_implicit_ = !experience.is_stiff;
    return std::min(time_left, 1.5 * (experience.is_stiff ? length / cost : length * cost));
}

OdeStepper::Outcome OdeStepper::attempt(const Reading& from, Time limit) {
    from_ = &from;
    const Time time_left = limit - from.time;
    const Time shortest = shortest_step(from.time);
    experience.length = std::max(experience.length > 0 ? experience.length : first_length(from, time_left), shortest);
    const Time wanted = std::max(choose_method(time_left), shortest);
    end_ = wanted >= time_left ? limit : from.time + wanted;
    const Time length = end_ - from.time;
    levels_.resize(from.levels.size());
    errors_.resize(from.levels.size());
    is_implicit_ ? step_implicitly() : step_explicitly();

    double ratio = error_ratio(false);
    if (ratio > 0.01) {
        ratio = error_ratio(true);
    }
    const double growth = std::clamp(0.9 * std::pow(ratio, is_implicit_ ? -1.0 / 4 : -1.0 / 5), 0.1, 5.0);
    if (is_implicit_ != experience.is_stiff) {
        if (ratio > 1) {
            return Outcome::rejected;
        }
        experience.is_stiff = is_implicit_;
        experience.length = length;
    }
    // A step that was cut short by its limit is no reason to make the next one shorter.
    experience.length = growth >= 1 ? std::max(experience.length, growth * length) : growth * length;
    if (ratio <= 1) {
        experience.slow_steps =
            std::clamp(experience.slow_steps + (length < 1e-6 * end_ ? 1 : -10), 0.0, most_slow_steps);
        return Outcome::accepted;
    }
    if (wanted > shortest) {
        return Outcome::rejected;
    }
    return is_roughly_right() ? Outcome::accepted : Outcome::hopeless;
}

void OdeStepper::step_explicitly() {
    const auto system = [this](const Levels& levels, Levels& rates, Time time) {
        rates_.evaluate(time, levels, rates);
    };
    end_rates_.resize(levels_.size());
    methods_->dormand_prince.do_step(system, from_->levels, from_->rates, from_->time, levels_, end_rates_,
                                     end_ - from_->time, errors_);
}

void OdeStepper::step_implicitly() {
    differentiate();
    const auto system = [this](const Column& levels, Column& rates, Time time) {
        nudged_.assign(levels.begin(), levels.end());
        rates_.evaluate(time, nudged_, nudged_rates_);
        std::ranges::copy(nudged_rates_, rates.begin());
    };
    const auto jacobian = [this](const Column& /*start*/, Jacobian& by_level, Time /*start*/, Column& by_time) {
        by_level = methods_->jacobian;
        by_time = methods_->by_time;
    };
    const Column start = column_of(from_->levels);
    const Time inside = from_->time + (end_ - from_->time) / 4;
    Column partway(start.size());
    Column end(start.size());
    Column errors(start.size());
    auto& method = methods_->rosenbrock;
    // A stiff variable can be right at the end of a step and wrong all along it, where kinks and crossings are sought.
    const bool is_searched = is_read_within || !from_->signals.empty() || !from_->marks.empty();
    if (is_searched) {
        method.do_step(std::pair(system, jacobian), start, from_->time, partway, inside - from_->time, errors);
    }
    method.do_step(std::pair(system, jacobian), start, from_->time, end, end_ - from_->time, errors);
    method.prepare_dense_output();
    levels_.assign(end.begin(), end.end());
    interpolate(inside, nudged_);
    for (std::size_t i = 0; i < levels_.size(); ++i) {
        errors_[i] = std::max(std::abs(errors[i]), is_searched ? std::abs(nudged_[i] - partway[i]) / 10 : 0);
    }
}

// By finite differences.
void OdeStepper::differentiate() {
    const Reading& at = *from_;
    const std::size_t count = at.levels.size();
    const Time length = end_ - at.time;
    methods_->jacobian.resize(count, count, false);
    nudged_ = at.levels;
    for (std::size_t j = 0; j < count; ++j) {
        // Large enough to show in a sum with other terms, yet small beside the level, whose root may be taken.
        const double level = std::abs(at.levels[j]);
        const double shown = 1.5e-8 * std::max(level, 1e-3 * rates_.equations()[j]->scale);
        nudged_[j] += level > negligible_level ? std::min(shown, 1e-5 * level) : shown > 0 ? shown : 1e-11;
        rates_.evaluate(at.time, nudged_, nudged_rates_);
        for (std::size_t i = 0; i < count; ++i) {
            methods_->jacobian(i, j) = (nudged_rates_[i] - at.rates[i]) / (nudged_[j] - at.levels[j]);
        }
        nudged_[j] = at.levels[j];
    }
    const Time reach = std::max(1e-4 * length, shortest_step(at.time));
    const Time before = at.time - reach;
    const Time after = at.time + reach;
    rates_.evaluate(after, at.levels, nudged_rates_);
    methods_->by_time = column_of(nudged_rates_);
    rates_.evaluate(before, at.levels, nudged_rates_);
    methods_->by_time = (methods_->by_time - column_of(nudged_rates_)) / (after - before);
}

// The largest error, divided by the error allowed. No step can do better than the rounding errors in a rate, which are
// all that is left of a speed that has come to rest. They are measured by changing the last digits of what the rates
// read.
double OdeStepper::error_ratio(bool with_noise) {
    const Reading& at = *from_;
    const Time length = end_ - at.time;
    if (with_noise) {
        nudged_ = at.levels;
        for (std::size_t i = 0; i < nudged_.size(); ++i) {
            nudged_[i] *= 1 + 1e-14 * nudge(i);
        }
        rates_.evaluate(at.time + shortest_step(at.time), nudged_, nudged_rates_);
    }
    const double negligible_share =
        experience.slow_steps > 0 ? std::pow(10.0, experience.slow_steps / steps_to_a_decade - 40) : 0;
    double largest = 0;
    for (std::size_t i = 0; i < levels_.size(); ++i) {
        const double least = negligible_level + negligible_share * rates_.equations()[i]->scale;
        const double size = std::max({std::abs(at.levels[i]), std::abs(levels_[i]), least});
        const double damping = is_implicit_ ? 1 + length * std::abs(methods_->jacobian(i, i)) : 1;
        const double noise =
            with_noise ? std::min(std::abs(nudged_rates_[i] - at.rates[i]) * length / damping, rough_error(i)) : 0;
        const double ratio = std::abs(errors_[i]) / (share_of_a_step * tolerance_ * size + noise);
        if (!(ratio <= largest)) {
            largest = std::isnan(ratio) ? Signal::unbounded : ratio;
            worst_ = i;
        }
    }
    return largest;
}

// The largest error that rounding can explain. A variable that has just left 0 is within it, and one near a pole is
// not.
double OdeStepper::rough_error(std::size_t variable) const {
    return tolerance_ * std::max(1.0, rates_.equations()[variable]->scale);
}

// For the shortest step.
bool OdeStepper::is_roughly_right() const {
    for (std::size_t i = 0; i < errors_.size(); ++i) {
        if (!(std::abs(errors_[i]) <= rough_error(i))) {
            return false;
        }
    }
    return true;
}

void OdeStepper::interpolate(Time time, Levels& levels) {
    if (time == end_ || time == from_->time) {
        levels = time == end_ ? levels_ : from_->levels;
    } else if (is_implicit_) {
        Column found(levels_.size());
        methods_->rosenbrock.calc_state(time, found, column_of(from_->levels), from_->time, column_of(levels_), end_);
        levels.assign(found.begin(), found.end());
    } else {
        levels.resize(levels_.size());
        methods_->dormand_prince.calc_state(time, levels, from_->levels, from_->rates, from_->time, levels_, end_rates_,
                                            end_);
    }
}

}  // namespace simrun::engine
