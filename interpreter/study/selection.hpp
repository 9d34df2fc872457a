// Finds the best scenario by the subset selection of Nelson, Swann, Goldsman and Song, in its form for common random
// numbers: a scenario is dropped once its paired difference from another is beyond doubt. Bonferroni's inequality
// shares the risk among the comparisons, the constraints and the looks, so the best stays in with the study's
// confidence.
#pragma once

#include <cstddef>
#include <vector>

#include "study/findings.hpp"
#include "study/plan.hpp"
#include "study/tally.hpp"

namespace simrun {

// Every pair has its own statistics.
inline constexpr std::size_t max_searched_scenarios = 1000;

class Selection {
public:
    // `looks` is the most times that screen() will be called. Throws StudyError.
    Selection(const Plan& plan, const Goal& goal, const Tally& tally, int looks);

    // Those that may be the best. All have had the same replications.
    [[nodiscard]] const std::vector<std::size_t>& contenders() const { return contenders_; }

    // When the tally has one more replication of every contender.
    void compare_latest();
    void screen();
    // True if more replications would change nothing: one contender is left, or the rest never differ.
    [[nodiscard]] bool is_settled() const;

    [[nodiscard]] Verdict verdict() const;

private:
    // The objective, with the sign that makes less better.
    [[nodiscard]] double cost(double value) const { return goal_.maximise ? -value : value; }
    [[nodiscard]] double mean_cost(std::size_t scenario) const;
    [[nodiscard]] static std::size_t pair_index(std::size_t a, std::size_t b);
    [[nodiscard]] Standing feasibility(std::size_t scenario) const;
    void drop_losers();

    const Goal& goal_;
    const Tally& tally_;
    double comparison_risk_ = 0;
    double constraint_risk_ = 0;
    Count replications_ = 0;
    std::vector<std::size_t> contenders_;
    std::vector<Standing> standings_;
    std::vector<Moments> gaps_;  // by pair: the later scenario's objective less the earlier's
};

}  // namespace simrun
