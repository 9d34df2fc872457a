#include "engine/integration/crossings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "source/number.hpp"

namespace simrun::engine {
namespace {

int side_of(double gap) {
    return static_cast<int>(gap > 0) - static_cast<int>(gap < 0);
}

void note_gap(Threshold::History& history, double gap) {
    history.gap = gap;
    history.widest = std::max(history.widest, std::abs(gap));
    history.widest_since_crossing = std::max(history.widest_since_crossing, std::abs(gap));
}

void note_leaving(Threshold::History& history, double gap) {
    if (history.side == 0 && std::abs(gap) >= history.uncertainty) {
        history.side = side_of(gap);
    }
    note_gap(history, gap);
}

}  // namespace

// How much the gap can change by rounding the level and the clock.
double Crossings::Watched::rounding(const Reading& at) const {
    const double size = std::max(std::abs(at.levels[variable]), std::abs(at.marks[mark]));
    return 64 * std::numeric_limits<double>::epsilon() * size +
           std::abs(at.rates[variable]) * OdeStepper::shortest_step(at.time) + std::numeric_limits<double>::min();
}

// Within this, a variable that slides along its threshold is on it.
double Crossings::nearness(const Watched& watched, const Reading& at) const {
    return 1e-9 * std::max(rates_.equations()[watched.variable]->scale, std::abs(at.marks[watched.mark]));
}

// A variable that only approaches its threshold, as a cooling cup of tea does, never gets there. But numerical errors
// move it around the threshold by up to this.
double Crossings::wander(const Watched& watched, const Reading& at) const {
    const double widest = watched.history().widest;
    const double of_level = run_.settings.integration_tolerance / 10 * std::abs(at.marks[watched.mark]);
    return std::clamp(of_level, 1e-30 * widest, 1e-4 * widest);
}

void Crossings::begin(const Reading& now) {
    watched_.clear();
    for (std::size_t variable = 0; variable < rates_.equations().size(); ++variable) {
        for (Threshold& threshold : rates_.equations()[variable]->thresholds) {
            Watched& watched = watched_.emplace_back(Watched{&threshold, variable, watched_.size()});
            Threshold::History& history = threshold.history;
            const double gap = watched.gap(now);
            watched.is_steered = gap == 0 && (history.gap != 0 ||
                                              (history.side == 0 && now.rates[variable] != history.rate_at_crossing));
            if (gap != history.gap) {
                history.side = side_of(gap);
                note_gap(history, gap);
            }
        }
    }
}

// To count, it must get further beyond its level than the step's own error could take it.
bool Crossings::cut_at_crossing(const Watched& watched, StepSurvey& step) const {
    const Reading& start = step.first();
    const auto excess = [&watched](const Reading& at) { return -watched.history().side * watched.gap(at); };
    const double slack = wander(watched, start);
    const bool has_crept_up = std::abs(watched.gap(start)) <= slack && watched.history().widest_since_crossing > slack;
    const double of_step = std::clamp(excess(start), 0.0, slack) + 10 * watched.error + watched.rounding(start);
    // An oscillation that only touches the level has the errors of all the earlier steps.
    const Quartic shape = step.curve(excess);
    const bool turns_back = shape.last_slope() <= std::max(shape.first_slope(), 0.0) / 10;
    const double of_wave =
        std::min(run_.settings.integration_tolerance, 1e-6) / 4 * watched.history().widest_since_crossing;
    return step.cut_at_rise(excess, std::max({of_step, has_crept_up ? slack : 0, turns_back ? of_wave : 0}));
}

// Ends the step where the variable is surely off its level. Then its side is known, if it comes back soon after.
bool Crossings::cut_at_leaving(const Watched& watched, StepSurvey& step) const {
    double& uncertainty = watched.history().uncertainty;
    uncertainty = std::max({uncertainty, 16 * watched.rounding(step.first()),
                            nearness(watched, step.first()) * (rates_.is_sliding() ? 1 : 1e-4)});
    const bool rises = step.cut_at_rise([&](const Reading& at) { return watched.gap(at) - uncertainty; }, 0);
    return step.cut_at_rise([&](const Reading& at) { return -watched.gap(at) - uncertainty; }, 0) || rises;
}

// It has reached the level from far away just as the step ends, as when a valve shuts there. A tank that drains by the
// square root of its depth arrives in ever shorter steps. So does a funnel, whose rate is undefined at the end.
bool Crossings::has_arrived(const Watched& watched, const StepSurvey& step, bool ends_a_root) const {
    const Threshold::History& history = watched.history();
    const Reading& end = step.last();
    const double rounding = std::max(watched.rounding(step.first()), watched.rounding(end));
    const double far = rounding + (ends_a_root ? 0 : 10 * wander(watched, end));
    const double left = history.side * watched.gap(end);
    const bool is_imminent = step.length() <= OdeStepper::crawling_share * end.time &&
                             left < -history.side * end.rates[watched.variable] * 100 * step.length();
    return history.widest_since_crossing > nearness(watched, end) &&
           (is_imminent || (left <= (ends_a_root ? nearness(watched, end) : rounding) &&
                            history.side * watched.gap(step.first()) > far));
}

void Crossings::find(StepSurvey& step, const OdeStepper& stepper, bool ends_a_root) {
    const Watched* earliest = nullptr;
    for (Watched& watched : watched_) {
        int& side = watched.history().side;
        // A ball that has just bounced may land again before it is surely off the floor.
        if (std::exchange(watched.is_steered, false)) {
            const Quartic mark = step.curve([&](const Reading& at) { return at.marks[watched.mark]; });
            side = side_of(step.first().rates[watched.variable] - mark.first_slope() / step.length());
        }
        watched.error = std::abs(stepper.error(watched.variable));
        if (side != 0 ? cut_at_crossing(watched, step) : cut_at_leaving(watched, step)) {
            earliest = side != 0 ? &watched : nullptr;
        }
    }
    for (Watched& watched : watched_) {
        watched.has_crossed = &watched == earliest || has_arrived(watched, step, ends_a_root);
    }
}

void Crossings::land(Reading& now) {
    for (const Watched& watched : watched_) {
        if (watched.has_crossed) {
            now.levels[watched.variable] = now.marks[watched.mark];
        }
    }
    for (const Watched& watched : watched_) {
        note_gap(watched.history(), watched.gap(now));
    }
}

bool Crossings::has_any() const {
    return std::ranges::any_of(watched_, &Watched::has_crossed);
}

// A ball that keeps part of its speed bounces infinitely often in a finite time, and no run can get beyond that. Its
// flights shrink until they are lost in rounding, and then stop shrinking.
void Crossings::count_crossing(const Watched& watched, Time time) const {
    constexpr int most_crowded = 10;
    Threshold::History& history = watched.history();
    const Time absence = time - std::exchange(history.last_crossing, time);
    const bool has_shrunk = absence < std::exchange(history.last_absence, absence) * (1 - 1e-6);
    const double gap = std::exchange(history.widest_since_crossing, 0);
    if (gap > 1e-3 * history.widest) {
        history.last_long_absence = absence;
    }
    const bool is_brief = absence <= 64 * OdeStepper::shortest_step(time) ||
                          (gap <= 1e-6 * history.widest && absence < 1e-2 * history.last_long_absence);
    history.crowded_crossings = is_brief ? history.crowded_crossings + (has_shrunk ? 0 : 1) : 0;
    if (history.crowded_crossings >= most_crowded && watched.threshold->block != no_block) {
        const Equation& equation = *rates_.equations()[watched.variable];
        equation.rate->fail_with(RunError(
            fmt::format("{} crosses its threshold ever more often, so the clock cannot pass {}", equation.name(run_),
                        fixed(time, 3)),
            "when the crossings come close together, let the threshold's block end the motion with INTEGRATION ...,OFF",
            Code::fixed_limit));
    }
}

void Crossings::fire(const Reading& now, std::vector<BlockNumber>& blocks) {
    for (Watched& watched : watched_) {
        Threshold::History& history = watched.history();
        const double gap = watched.gap(now);
        const double near = nearness(watched, now);
        const bool has_jumped_over = history.side * gap < 0 && std::abs(gap - history.gap) > near;
        const bool has_stopped_on_it = gap == 0 && history.side * history.gap > 0;
        if (std::exchange(watched.has_crossed, false) || has_jumped_over || has_stopped_on_it) {
            count_crossing(watched, now.time);
            if (watched.threshold->fires_from(history.side)) {
                blocks.push_back(watched.threshold->block);
            }
            history.side = 0;
            history.uncertainty = 100 * watched.error + watched.rounding(now);
            history.rate_at_crossing = now.rates[watched.variable];
        } else if (rates_.is_sliding() && std::max(std::abs(gap), history.widest_since_crossing) <= near) {
            history.side = 0;
            history.uncertainty = std::max(history.uncertainty, 2 * near);
        }
        note_leaving(history, gap);
    }
}

void Crossings::break_off(const Reading& now) {
    for (const Watched& watched : watched_) {
        note_leaving(watched.history(), watched.gap(now));
    }
}

}  // namespace simrun::engine
