#include "engine/integration/condition_survey.hpp"

#include <algorithm>
#include <numeric>

namespace simrun::engine {
namespace {

// A level that leaves its rest ever so gently may first seem to go the wrong way, within the error of its step.
constexpr double false_start = 1e-6;

// Nothing if the condition fails. An interrupt or a limit is not its own failure, and goes through.
template <class Work>
auto unless_it_fails(Work work) -> std::optional<decltype(work())> {
    try {
        return work();
    } catch (const RunError& error) {
        if (error.code() == Code::interrupted || is_limit(error.code())) {
            throw;
        }
        return std::nullopt;
    }
}

}  // namespace

double ConditionSurvey::evaluate(const Condition& condition, Kinks& kinks, Kinks::Manner manner) {
    const ReadOnly read_only(run_);
    const ScopedValue for_the_subject(run_.active, condition.subject);
    const ScopedValue noting(run_.kinks, &kinks);
    kinks.begin(manner);
    const double result = condition.evaluate(run_);
    kinks.end();
    return result;
}

bool ConditionSurvey::try_held(const Condition& condition, Kinks& kinks) {
    return unless_it_fails([&] { return evaluate(condition, kinks, Kinks::Manner::hold); }).has_value();
}

double ConditionSurvey::evaluate_at(Time time, Kinks& kinks, Kinks::Manner manner) {
    run_.call_guard.note_progress();
    return run_.chains.as_if_at(time, [&] { return evaluate(*condition_, kinks, manner); });
}

bool ConditionSurvey::begin(const Condition& condition) {
    condition_ = &condition;
    start_.time = run_.now();
    held_ = {};
    if (unless_it_fails([&] { return evaluate_at(start_.time, held_, Kinks::Manner::choose); }) != condition.outcome) {
        return false;
    }
    signals_ = held_.signals;
    start_.signals.resize(signals_.size());
    std::ranges::transform(signals_, start_.signals.begin(), &Signal::value);
    return true;
}

void ConditionSurvey::read(Reading& reading) {
    evaluate_at(reading.time, held_, Kinks::Manner::hold);
    reading.signals.resize(signals_.size());
    std::ranges::transform(held_.signals, reading.signals.begin(), &Signal::value);
}

ConditionSurvey::Sighting ConditionSurvey::look(Time limit) {
    const Time shortest = 2 * OdeStepper::shortest_step(start_.time);
    Time end = limit;
    while (end - start_.time > shortest) {
        const std::optional<bool> is_resolved = unless_it_fails([&] {
            if (!resolves(end)) {
                return false;
            }
            end = survey_.cut_at_first_kink(0, false_start) ? first_moment_of_kink(survey_.last().time) : end;
            return true;
        });
        if (!is_resolved) {
            end = start_.time + (end - start_.time) / 4;
        } else if (*is_resolved) {
            return judge(end);
        }
    }
    return judge(std::min(limit, start_.time + shortest));
}

// False, with an earlier end, if a wave or a bump could hide before this one.
bool ConditionSurvey::resolves(Time& end) {
    survey_.take(start_, end);
    const double turn = survey_.widest_turn();
    if (turn > StepSurvey::most_radians) {
        end = start_.time + 0.8 * StepSurvey::most_radians / turn * survey_.length();
        return false;
    }
    const std::optional<Time> bump = survey_.hidden_bump();
    end = bump.value_or(end);
    return !bump;
}

// The survey stops a rounding error beyond a kink. But AC1>=10 must hold at exactly 10, to tie with other events.
Time ConditionSurvey::first_moment_of_kink(Time beyond) {
    const auto is_before = [this](Time time) {
        evaluate_at(time, fresh_, Kinks::Manner::choose);
        return std::ranges::equal(fresh_.signals, signals_, {}, &Signal::branch, &Signal::branch);
    };
    Time before = std::max(start_.time, beyond - 2 * OdeStepper::shortest_step(beyond));
    constexpr int most_halvings = 8;
    for (int halvings = 0; halvings < most_halvings; ++halvings) {
        const Time middle = std::midpoint(before, beyond);
        if (middle <= before || middle >= beyond) {
            break;
        }
        (is_before(middle) ? before : beyond) = middle;
    }
    return beyond;
}

ConditionSurvey::Sighting ConditionSurvey::judge(Time time) {
    fresh_ = held_;
    const std::optional<double> outcome =
        unless_it_fails([&] { return evaluate_at(time, fresh_, Kinks::Manner::choose); });
    if (outcome != condition_->outcome) {
        return {time, Change::lasting, outcome ? std::optional(fresh_) : std::nullopt};
    }
    return differs_in_passing(time) ? Sighting{time, Change::passing, held_} : Sighting{time};
}

// Two sides of a comparison that have changed places were equal on the way, although no time may show it. The branches
// are held, so a side that has jumped does not count.
bool ConditionSurvey::differs_in_passing(Time time) {
    if (std::ranges::equal(fresh_.signals, signals_, {}, &Signal::branch, &Signal::branch)) {
        return false;
    }
    const auto differs = [&] {
        evaluate_at(time, held_, Kinks::Manner::hold);
        bool has_passed = false;
        for (Signal& signal : held_.signals) {
            if (signal.kind == Signal::Kind::sign && signal.branch * signal.value < 0) {
                signal.branch = 0;
                has_passed = true;
            }
        }
        return has_passed && evaluate_at(time, held_, Kinks::Manner::revise) != condition_->outcome;
    };
    return unless_it_fails(differs).value_or(false);
}

}  // namespace simrun::engine
