#include "engine/integration/integrator.hpp"

#include <algorithm>
#include <cmath>

namespace simrun::engine {
namespace {

// So many steps in a row, each too short to matter to the clock, would never come to an end.
constexpr Count most_crawling_steps = 100'000;
// Rounding errors can flip a switch again and again. After this many kinks close together, such small moves are
// ignored.
constexpr Count most_close_kinks = 50;
constexpr double noise_in_a_signal = 1e-13;

}  // namespace

void Integrator::begin(const std::vector<Equation*>& equations, const OdeStepper::Experience& experience) {
    rates_.begin(equations, now_);
    stepper_.experience = now_.time == 0 ? OdeStepper::Experience() : experience;
    begun_ = now_.time;
    crawling_steps_ = close_kinks_ = 0;
    note_sizes();
}

void Integrator::set_out() {
    rates_.choose_branches(now_);
    crossings_.begin(now_);
}

// ---- Planning a step

Time Integrator::plan(Time limit, Time longest, bool is_read_within) {
    longest_ = longest;
    trajectory_.rows.clear();
    stepper_.is_read_within = is_read_within;
    rates_.time_scale = std::clamp(stepper_.experience.length, 1e-6 * longest, longest);
    step_up_to(limit - now_.time <= 1.01 * longest ? limit : now_.time + longest);
    // The clock must move.
    return std::max(reached_.time, std::nextafter(begun_, end_of_time));
}

void Integrator::step_up_to(Time limit) {
    kink_.reset();
    for (;;) {
        OdeStepper::Outcome outcome = OdeStepper::Outcome::rejected;
        try {
            outcome = stepper_.attempt(now_, limit);
            if (outcome == OdeStepper::Outcome::accepted && settle_on_step(limit)) {
                return;
            }
        } catch (const RunError& error) {
            // A trial point may be outside a function's domain although the solution is not.
            const Time length = stepper_.end() - now_.time;
            if (error.code() != Code::run_time_error) {
                throw;
            }
            if (length <= 2 * OdeStepper::shortest_step(now_.time)) {
                if (!hop()) {
                    throw;
                }
                return;
            }
            stepper_.shorten_to(length / 4);
        }
        if (outcome == OdeStepper::Outcome::hopeless) {
            fail_tolerance();
        }
    }
}

// Ends the stepper's step at its first kink or crossing. False if it must be tried again.
bool Integrator::settle_on_step(Time& limit) {
    if (now_.marks.empty() && !rates_.have_signals_moved()) {
        reached_.time = stepper_.end();
        stepper_.interpolate(reached_.time, reached_.levels);
        step_ = Step::plain;
        return true;
    }
    if (!resolves(limit)) {
        return false;
    }
    const auto kink = survey_.cut_at_first_kink(close_kinks_ > most_close_kinks ? noise_in_a_signal : 0);
    const Time kink_time = survey_.last().time;
    crossings_.find(survey_, stepper_, kink && rates_.signals()[*kink].kind == Signal::Kind::radicand);
    reached_ = survey_.last();
    kink_ = reached_.time == kink_time ? kink : std::nullopt;
    step_ = Step::surveyed;
    return true;
}

void Integrator::read(Reading& reading) {
    stepper_.interpolate(reading.time, reading.levels);
    rates_.read(reading);
}

// False if the step is too long for what the rates do within it.
bool Integrator::resolves(Time& limit) {
    survey_.take(now_, stepper_.end());
    if (survey_.length() <= 2 * OdeStepper::shortest_step(now_.time)) {
        return true;
    }
    const double turn = survey_.widest_turn();
    if (turn > 0) {
        stepper_.shorten_to(0.8 * StepSurvey::most_radians / turn * survey_.length());
    }
    const std::optional<Time> bump = turn <= StepSurvey::most_radians ? survey_.hidden_bump() : std::nullopt;
    limit = bump.value_or(limit);
    return turn <= StepSurvey::most_radians && !bump;
}

// Even the shortest step fails. It may be that a held branch no longer guards a Log, so go just far enough for the
// branches to be chosen again. If that fails too, the error is in the model.
bool Integrator::hop() {
    reached_.time = stepper_.end();
    reached_.levels = moved(now_.levels, now_.rates, reached_.time - now_.time);
    const auto is_finite = [](double level) { return std::isfinite(level); };
    if (crawling_steps_ > most_crawling_steps / 10 || !std::ranges::all_of(reached_.levels, is_finite)) {
        return false;
    }
    rates_.choose_branches(reached_);
    step_ = Step::hop;
    return true;
}

// ---- Within a step

double Integrator::level_at(std::size_t row, Time time) {
    if (step_ == Step::none || time <= now_.time) {
        return now_.levels[row];
    }
    if (step_ == Step::hop || time >= reached_.time) {
        return at_event(row, time, reached_.levels[row]);
    }
    return trajectory().level_at(row, time, last_event_);
}

double Integrator::at_event(std::size_t row, Time time, double level) const {
    return time == last_event_ ? tidied(level, now_.rates[row], begun_, time) : level;
}

// A short step may be one of many that must be counted.
bool Integrator::is_smooth_step() const {
    return step_ == Step::plain && !stepper_.is_implicit() && reached_.time - now_.time > 1e-6 * reached_.time;
}

// The stepper can only give all the levels at once. The curves are exact at both ends, so that a condition sees a
// crossing when the system does. A stiff variable's rate is mostly noise, but others also set out in its direction.
const Trajectory& Integrator::trajectory() {
    if (!trajectory_.rows.empty()) {
        return trajectory_;
    }
    trajectory_ = {begun_, now_.time, reached_.time, std::move(trajectory_.rows)};
    const Time length = reached_.time - now_.time;
    for (std::size_t quarter = stepper_.is_implicit() ? 1 : 2; quarter <= 3; ++quarter) {
        stepper_.interpolate(now_.time + static_cast<double>(quarter) / 4 * length, samples_[quarter - 1]);
    }
    for (std::size_t row = 0; row < now_.levels.size(); ++row) {
        const std::array values{now_.levels[row], samples_[1][row], samples_[2][row], reached_.levels[row]};
        const Quartic curve = stepper_.is_implicit()
                                  ? Quartic({values[0], samples_[0][row], values[1], values[2], values[3]})
                                  : Quartic(now_.rates[row] * length, values);
        trajectory_.rows.push_back({curve, now_.rates[row], values[3]});
    }
    return trajectory_;
}

void Integrator::break_off() {
    const Time time = run_.now();
    if (step_ != Step::none && time > now_.time) {
        for (std::size_t row = 0; row < now_.levels.size(); ++row) {
            reached_.levels[row] = level_at(row, time);
        }
        for (std::size_t mark = 0; step_ == Step::surveyed && mark < now_.marks.size(); ++mark) {
            const Quartic curve = survey_.curve([mark](const Reading& at) { return at.marks[mark]; });
            now_.marks[mark] = curve.at((time - now_.time) / survey_.length());
        }
        now_.levels.swap(reached_.levels);
        crossings_.break_off(now_);
    }
    step_ = Step::none;
    rates_.end(now_);
}

// ---- At the end of a step

void Integrator::arrive(std::vector<BlockNumber>& blocks) {
    const Time length = run_.now() - now_.time;
    for (std::size_t row = 0; row < now_.levels.size(); ++row) {
        reached_.levels[row] = at_event(row, run_.now(), reached_.levels[row]);
    }
    std::swap(now_, reached_);
    now_.time = run_.now();
    if (std::exchange(step_, Step::none) == Step::surveyed) {
        crossings_.land(now_);
    }
    note_sizes();
    crawling_steps_ = length <= OdeStepper::crawling_share * now_.time ? crawling_steps_ + 1 : 0;
    const bool was_short = length <= 1e-3 * longest_;
    close_kinks_ = was_short ? close_kinks_ + (kink_ ? 1 : 0) : 0;
    if (crawling_steps_ > most_crawling_steps) {
        kink_ ? fail_to_settle(*kink_) : fail_tolerance();
    }
    // A branch that ends as soon as it was chosen is likely to be pushed back from the other side too.
    read_afresh(was_short);
    if (kink_ && !was_short && !rates_.is_sliding() && tidy_resting_levels()) {
        rates_.choose_branches(now_);
    }
    crossings_.fire(now_, blocks);
}

// Those that have just stopped. True if that has changed one. `reached_` now has the start of the step.
bool Integrator::tidy_resting_levels() {
    bool has_changed = false;
    for (std::size_t row = 0; row < now_.levels.size(); ++row) {
        if (now_.rates[row] == 0) {
            const double level = tidied(now_.levels[row], reached_.rates[row], begun_, now_.time);
            has_changed = std::exchange(now_.levels[row], level) != level || has_changed;
        }
    }
    return has_changed;
}

void Integrator::read_afresh(bool may_slide) {
    const std::optional<Reading> at_crossing = crossings_.has_any() ? std::optional(now_) : std::nullopt;
    try {
        if (!kink_ && rates_.is_sliding()) {
            rates_.read(now_);
        } else if (!kink_ || !may_slide || !rates_.slide(now_, *kink_)) {
            rates_.choose_branches(now_);
        }
    } catch (const RunError& error) {
        // A rate may be undefined on its threshold, if the threshold's block turns it off.
        if (!at_crossing || error.code() != Code::run_time_error) {
            throw;
        }
        now_ = *at_crossing;
    }
}

void Integrator::note_sizes() {
    for (std::size_t i = 0; i < now_.levels.size(); ++i) {
        double& scale = rates_.equations()[i]->scale;
        scale = std::max(scale, std::abs(now_.levels[i]));
    }
}

void Integrator::fail_to_settle(std::size_t signal) const {
    const Equation& equation = rates_.owner_of(signal);
    equation.rate->fail_with(
        RunError(fmt::format("the rate of {} switches back and forth without end", equation.name(run_)),
                 "switch on at one threshold and off at another, or let the rate change smoothly", Code::fixed_limit));
}

void Integrator::fail_tolerance() const {
    const Equation& equation = *rates_.equations()[stepper_.worst_variable()];
    equation.rate->fail_with(
        RunError(fmt::format("the integration of {} cannot keep within its tolerance", equation.name(run_)),
                 "look for a rate that grows without bound, as at a division by nearly 0"));
}

}  // namespace simrun::engine
