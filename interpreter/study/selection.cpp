#include "study/selection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "study/study_error.hpp"

namespace simrun {

Selection::Selection(const Plan& plan, const Goal& goal, const Tally& tally, int looks)
    : goal_(goal), tally_(tally), contenders_(plan.grid.size()), standings_(plan.grid.size(), Standing::borderline) {
    if (plan.grid.size() > max_searched_scenarios) {
        throw StudyError(fmt::format("a search takes {} scenarios at most, and this sweep has {}",
                                     max_searched_scenarios, plan.grid.size()),
                         StudyError::Cause::limit);
    }
    std::iota(contenders_.begin(), contenders_.end(), 0);
    gaps_.resize(pair_index(plan.grid.size(), 0));

    const auto scenarios = static_cast<double>(plan.grid.size());
    const auto constraints = static_cast<double>(goal.constraints.size());
    const double risk = (1 - plan.confidence) / looks / (goal.constraints.empty() ? 1 : 2);
    comparison_risk_ = risk / std::max(scenarios - 1, 1.0);
    constraint_risk_ = risk / std::max(scenarios * constraints, 1.0);
}

std::size_t Selection::pair_index(std::size_t a, std::size_t b) {
    const auto [earlier, later] = std::minmax(a, b);
    return later * (later - 1) / 2 + earlier;
}

double Selection::mean_cost(std::size_t scenario) const {
    return cost(tally_.moments(scenario)[goal_.measure].mean());
}

void Selection::compare_latest() {
    ++replications_;
    for (const std::size_t later : contenders_) {
        for (const std::size_t earlier : contenders_) {
            if (earlier >= later) {
                break;
            }
            gaps_[pair_index(later, earlier)].add(tally_.latest(later)[goal_.measure] -
                                                  tally_.latest(earlier)[goal_.measure]);
        }
    }
}

Standing Selection::feasibility(std::size_t scenario) const {
    Standing standing = Standing::feasible;
    for (const Constraint& constraint : goal_.constraints) {
        const Moments& moments = tally_.moments(scenario)[constraint.measure];
        const double room = (constraint.bound - moments.mean()) * (constraint.is_upper ? 1 : -1);
        const double doubt = student_bound(constraint_risk_, replications_) * moments.standard_error();
        const auto keeps = [&](double slack) { return constraint.is_strict ? slack > 0 : slack >= 0; };
        if (!keeps(room + doubt)) {
            return Standing::infeasible;
        }
        if (!keeps(room - doubt)) {
            standing = Standing::borderline;
        }
    }
    return standing;
}

void Selection::screen() {
    for (const std::size_t scenario : contenders_) {
        if (tally_.has_stopped(scenario)) {
            standings_[scenario] = Standing::stopped;
        } else if (standings_[scenario] == Standing::borderline) {
            standings_[scenario] = feasibility(scenario);
        }
    }
    drop_losers();

    // Only a scenario that surely keeps the constraints can put another out.
    std::vector<std::size_t> rivals = contenders_;
    std::erase_if(rivals, [this](std::size_t scenario) { return standings_[scenario] != Standing::feasible; });
    const double t = student_bound(comparison_risk_, replications_);
    for (const std::size_t scenario : contenders_) {
        const auto beats_it = [&](std::size_t rival) {
            return rival != scenario &&
                   mean_cost(scenario) - mean_cost(rival) > t * gaps_[pair_index(scenario, rival)].standard_error();
        };
        if (std::ranges::any_of(rivals, beats_it)) {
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

bool Selection::is_settled() const {
    return std::ranges::all_of(contenders_, [this](std::size_t scenario) {
        return standings_[scenario] == Standing::feasible &&
               (scenario == contenders_.front() || gaps_[pair_index(scenario, contenders_.front())].deviation() == 0);
    });
}

Verdict Selection::verdict() const {
    Verdict verdict{standings_, contenders_, contenders_.size() == 1 && is_settled()};
    std::ranges::stable_sort(verdict.leaders, {}, [this](std::size_t scenario) { return mean_cost(scenario); });
    return verdict;
}

}  // namespace simrun
