#include "analysis/study/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "analysis/study/study_error.hpp"

namespace simrun::analysis {
namespace {

// How many times the scenarios are compared at most: each time that the replications have doubled, and at the end.
int looks_of(const Plan& plan) {
    int looks = 1;
    for (Count count = std::max(plan.first_replications, fewest_trusted); count < plan.most_replications; count *= 2) {
        ++looks;
    }
    return looks;
}

}  // namespace

Selection::Selection(const Plan& plan, const Goal& goal, const Tally& tally)
    : goal_(goal),
      tally_(tally),
      most_(plan.most_replications),
      contenders_(plan.grid.size()),
      standings_(plan.grid.size(), Standing::borderline) {
    if (plan.grid.size() > max_searched_scenarios) {
        throw StudyError(fmt::format("a search takes {} scenarios at most, and this sweep has {}",
                                     max_searched_scenarios, plan.grid.size()),
                         StudyError::Cause::limit);
    }
    std::iota(contenders_.begin(), contenders_.end(), 0);
    gaps_.resize(pair_index(plan.grid.size(), 0));

    const auto scenarios = static_cast<double>(plan.grid.size());
    const auto constraints = static_cast<double>(goal.constraints.size());
    const double risk = (1 - plan.confidence) / looks_of(plan) / (goal.constraints.empty() ? 1 : 2);
    comparison_risk_ = risk / std::max(scenarios - 1, 1.0);
    constraint_risk_ = risk / std::max(scenarios * constraints, 1.0);
    fewest_ = values_to_meet_rare_events(std::min(comparison_risk_, constraint_risk_));
}

std::size_t Selection::pair_index(std::size_t a, std::size_t b) {
    const auto [earlier, later] = std::minmax(a, b);
    return later * (later - 1) / 2 + earlier;
}

const Moments& Selection::objective(std::size_t scenario) const {
    return tally_.moments(scenario)[goal_.measure];
}

// One that has no value yet goes last.
double Selection::mean_cost(std::size_t scenario) const {
    return objective(scenario).count() > 0 ? cost(objective(scenario).mean()) : std::numeric_limits<double>::infinity();
}

void Selection::compare_latest() {
    ++replications_;
    for (const std::size_t later : contenders_) {
        for (const std::size_t earlier : contenders_) {
            if (earlier >= later) {
                break;
            }
            const double gap =
                difference_of(tally_.latest(later)[goal_.measure], tally_.latest(earlier)[goal_.measure]);
            if (!std::isnan(gap)) {
                gaps_[pair_index(later, earlier)].add(gap);
            }
        }
    }
}

bool Selection::is_unmeasured(std::size_t scenario) const {
    const auto has_no_value = [&](std::size_t measure) { return tally_.moments(scenario)[measure].count() == 0; };
    return (replications_ >= fewest_ || is_last_look() || tally_.is_exact(scenario)) &&
           (has_no_value(goal_.measure) || std::ranges::any_of(goal_.constraints, has_no_value, &Constraint::measure));
}

bool Selection::are_exact(std::size_t a, std::size_t b) const {
    return tally_.is_exact(a) && tally_.is_exact(b);
}

// The last comparison uses the values that there are, even if they are few. The result must then say so.
bool Selection::may_decide_on(const Moments& moments, bool is_exact) {
    if (is_exact || are_enough(moments, fewest_)) {
        return true;
    }
    is_confident_ = is_confident_ && (!is_last_look() || moments.count() >= fewest_);
    return is_last_look() && moments.count() > 1;
}

Standing Selection::feasibility(std::size_t scenario) {
    Standing standing = Standing::feasible;
    for (const Constraint& constraint : goal_.constraints) {
        const Moments& moments = tally_.moments(scenario)[constraint.measure];
        if (!may_decide_on(moments, tally_.is_exact(scenario))) {
            standing = Standing::borderline;
            continue;
        }
        const Margins margins = margins_of(moments, student_bound(constraint_risk_, moments.count()));
        const double slack = (constraint.bound - moments.mean()) * (constraint.is_upper ? 1 : -1);
        const auto keeps = [&](double slack) { return constraint.is_strict ? slack > 0 : slack >= 0; };
        if (!keeps(slack + (constraint.is_upper ? margins.below : margins.above))) {
            return Standing::infeasible;
        }
        if (!keeps(slack - (constraint.is_upper ? margins.above : margins.below))) {
            standing = Standing::borderline;
        }
    }
    return standing;
}

// `t` is Student's bound for all the replications so far.
bool Selection::beats(std::size_t rival, std::size_t scenario, double t) {
    if (mean_cost(rival) >= mean_cost(scenario)) {
        return false;
    }
    const Moments& gap = gaps_[pair_index(scenario, rival)];
    if (gap.count() < objective(rival).count() || gap.count() < objective(scenario).count()) {
        return beats_unpaired(rival, scenario);
    }
    const bool is_exact = are_exact(rival, scenario);
    // A few equal differences say nothing about how large the next one may be.
    const bool is_known = is_exact || gap.has_varied() || gap.count() >= fewest_;
    if (!may_decide_on(gap, is_exact) || !is_known) {
        return false;
    }
    const Margins margins =
        margins_of(gap, gap.count() == replications_ ? t : student_bound(comparison_risk_, gap.count()));
    return gap.mean() > margins.below || -gap.mean() > margins.above;
}

// If only one of the two has a value in some replications, the pairs are a biased sample. Then the two confidence
// intervals must not overlap.
bool Selection::beats_unpaired(std::size_t rival, std::size_t scenario) {
    const auto [lower, higher] = goal_.maximise ? std::pair(scenario, rival) : std::pair(rival, scenario);
    const auto margins = [this](std::size_t each) {
        return margins_of(objective(each), student_bound(comparison_risk_ / 2, objective(each).count()));
    };
    return may_decide_on(objective(lower), tally_.is_exact(lower)) &&
           may_decide_on(objective(higher), tally_.is_exact(higher)) &&
           difference_of(objective(higher).mean(), objective(lower).mean()) >
               margins(lower).above + margins(higher).below;
}

void Selection::screen() {
    for (const std::size_t scenario : contenders_) {
        if (tally_.has_stopped(scenario)) {
            standings_[scenario] = Standing::stopped;
        } else if (is_unmeasured(scenario)) {
            standings_[scenario] = Standing::unmeasured;
        } else if (standings_[scenario] == Standing::borderline) {
            standings_[scenario] = feasibility(scenario);
        }
    }
    drop_losers();

    // Only a scenario that surely meets the constraints can eliminate another.
    std::vector<std::size_t> rivals = contenders_;
    std::erase_if(rivals, [this](std::size_t scenario) { return standings_[scenario] != Standing::feasible; });
    const double t = student_bound(comparison_risk_, replications_);
    for (const std::size_t scenario : contenders_) {
        if (std::ranges::any_of(rivals, [&](std::size_t rival) { return beats(rival, scenario, t); })) {
            standings_[scenario] = Standing::beaten;
        }
    }
    drop_losers();
}

void Selection::drop_losers() {
    std::erase_if(contenders_, [this](std::size_t scenario) {
        return standings_[scenario] != Standing::feasible && standings_[scenario] != Standing::borderline;
    });
}

bool Selection::never_differ(std::size_t a, std::size_t b) const {
    const Moments& gap = gaps_[pair_index(a, b)];
    return gap.mean() == 0 && !gap.has_varied() &&
           gap.count() == std::max(objective(a).count(), objective(b).count()) &&
           (are_exact(a, b) || gap.count() >= fewest_);
}

bool Selection::is_settled() const {
    return std::ranges::all_of(contenders_, [this](std::size_t scenario) {
        return standings_[scenario] == Standing::feasible && objective(scenario).count() > 0 &&
               (scenario == contenders_.front() || never_differ(scenario, contenders_.front()));
    });
}

Verdict Selection::verdict() const {
    Verdict verdict{standings_, contenders_, contenders_.size() == 1 && is_settled(), is_confident_};
    std::ranges::stable_sort(verdict.leaders, {}, [this](std::size_t scenario) { return mean_cost(scenario); });
    return verdict;
}

}  // namespace simrun::analysis
