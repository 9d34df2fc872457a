#include "engine/integration/integrator.hpp"

#include <algorithm>
#include <cmath>

namespace simrun::engine {
namespace {

// No step is longer than this share of the time of the next event, whatever its error seems to allow.
constexpr double longest_share = 1.0 / 256;
// So many steps in a row, each too short to matter to the clock, would never come to an end.
constexpr Count most_crawling_steps = 100'000;
// Rounding errors can flip a switch again and again. After this many kinks close together, such small moves are
// ignored.
constexpr Count most_close_kinks = 50;
constexpr double noise_in_a_signal = 1e-13;
// The most that an angle may turn in one step, so that no wave falls between two samples.
constexpr double most_radians = 1;

}  // namespace

void Integrator::step_towards(Time end) {
    const bool sets_out = end_ != end;
    if (sets_out) {
        rates_.begin(now_);
    }
    try {
        if (sets_out) {
            set_out_for(end);
        }
        take_step(end);
    } catch (const RunError&) {
        rates_.set(now_.time, now_.levels);  // and not where a trial step had got to
        throw;
    }
}

void Integrator::set_out_for(Time end) {
    if (now_.time == 0) {
        stepper_.restart();
    }
    begun_ = now_.time;
    end_ = end;
    note_sizes();
    rates_.choose_branches(now_);
    crossings_.begin(now_);
    crawling_steps_ = close_kinks_ = 0;
}

void Integrator::take_step(Time end) {
    const Time longest = longest_share * end;
    const Time start = now_.time;
    rates_.time_scale = std::clamp(stepper_.length(), 1e-6 * longest, longest);
    const std::optional<std::size_t> kink = step_up_to(end - start <= 1.01 * longest ? end : start + longest);
    // What happens at the time of the next event, apart from rounding, must be simultaneous with it. And the clock must
    // move.
    now_.time = end - now_.time <= 4 * OdeStepper::shortest_step(end) ? end : now_.time;
    now_.time = std::max(now_.time, std::nextafter(begun_, end));
    note_sizes();
    crawling_steps_ = now_.time - start <= OdeStepper::crawling_share * now_.time ? crawling_steps_ + 1 : 0;
    const bool was_short = now_.time - start <= 1e-3 * longest;
    close_kinks_ = was_short ? close_kinks_ + (kink ? 1 : 0) : 0;
    if (crawling_steps_ > most_crawling_steps) {
        kink ? fail_to_settle(*kink) : fail_tolerance();
    }
    // A branch that ends as soon as it was chosen is likely to be pushed back from the other side too.
    read_afresh(kink, was_short);
    rates_.set(now_.time, now_.levels);
    if (crossings_.fire(now_) || now_.time >= end) {
        start_afresh();
    }
}

// Moves now_. Returns the signal at whose kink the step ends, if it does.
std::optional<std::size_t> Integrator::step_up_to(Time limit) {
    const bool is_stuck = close_kinks_ > most_close_kinks;
    for (;;) {
        OdeStepper::Outcome outcome = OdeStepper::Outcome::rejected;
        try {
            outcome = stepper_.attempt(now_, limit);
            if (outcome == OdeStepper::Outcome::accepted && resolves(limit)) {
                const std::optional<std::size_t> kink = survey_.cut_at_first_kink(is_stuck ? noise_in_a_signal : 0);
                const Time kink_time = survey_.last().time;
                crossings_.find(survey_, stepper_, kink && rates_.signals()[*kink].kind == Signal::Kind::radicand);
                now_ = survey_.last();
                crossings_.land(now_);
                return now_.time == kink_time ? kink : std::nullopt;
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
                return std::nullopt;
            }
            stepper_.shorten_to(length / 4);
        }
        if (outcome == OdeStepper::Outcome::hopeless) {
            fail_tolerance();
        }
    }
}

// False if the step is too long for what the rates do within it, and must be tried again.
bool Integrator::resolves(Time& limit) {
    survey_.take(now_);
    if (survey_.length() <= 2 * OdeStepper::shortest_step(now_.time)) {
        return true;
    }
    const double turn = survey_.widest_turn();
    if (turn > 0) {
        stepper_.shorten_to(0.8 * most_radians / turn * survey_.length());
    }
    const std::optional<Time> bump = turn <= most_radians ? survey_.hidden_bump() : std::nullopt;
    limit = bump.value_or(limit);
    return turn <= most_radians && !bump;
}

// Even the shortest step fails. It may be that a held branch no longer guards a Log, so go just far enough for the
// branches to be chosen again. If that fails too, the error is in the model.
bool Integrator::hop() {
    Levels levels = moved(now_.levels, now_.rates, stepper_.end() - now_.time);
    const auto is_finite = [](double level) { return std::isfinite(level); };
    if (crawling_steps_ > most_crawling_steps / 10 || !std::ranges::all_of(levels, is_finite)) {
        return false;
    }
    now_.time = stepper_.end();
    now_.levels = std::move(levels);
    rates_.choose_branches(now_);
    return true;
}

void Integrator::read_afresh(std::optional<std::size_t> kink, bool may_slide) {
    const std::optional<Reading> at_crossing = crossings_.has_any() ? std::optional(now_) : std::nullopt;
    try {
        if (!kink && rates_.is_sliding()) {
            rates_.read(now_);
        } else if (!kink || !may_slide || !rates_.slide(now_, *kink)) {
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
    equation.stop(
        RunError(fmt::format("the rate of {} switches back and forth without end", run_.names.text(equation.variable)),
                 "switch on at one threshold and off at another, or let the rate change smoothly", Code::fixed_limit));
}

void Integrator::fail_tolerance() const {
    const Equation& equation = *rates_.equations()[stepper_.worst_variable()];
    equation.stop(RunError(
        fmt::format("the integration of {} cannot keep within its tolerance", run_.names.text(equation.variable)),
        "look for a rate that grows without bound, as at a division by nearly 0"));
}

}  // namespace simrun::engine
