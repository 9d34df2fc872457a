// Finds the best scenario by the subset selection of Nelson, Swann, Goldsman and Song, in its form for common random
// numbers: a scenario is dropped once its paired difference from another is beyond doubt. Bonferroni's inequality
// shares the risk among the comparisons, the constraints and the looks, so the best stays in with the study's
// confidence. Nothing is decided on too few values to have met a rare event, while more can be had.
#pragma once

#include <cstddef>
#include <vector>

#include "analysis/study/findings.hpp"
#include "analysis/study/plan.hpp"
#include "analysis/study/tally.hpp"

namespace simrun::analysis {

// Every pair has its own statistics.
inline constexpr std::size_t max_searched_scenarios = 1000;

class Selection {
public:
    // Throws StudyError.
    Selection(const Plan& plan, const Goal& goal, const Tally& tally);

    // Those that may be the best. All have had the same replications.
    [[nodiscard]] const std::vector<std::size_t>& contenders() const { return contenders_; }

    // How many values a decision needs. After a look at that many, the replications must double between looks.
    [[nodiscard]] Count fewest() const { return fewest_; }

    // When the tally has one more replication of every contender.
    void compare_latest();
    void screen();
    // True if more replications would change nothing: one contender is left, or the rest never differ.
    [[nodiscard]] bool is_settled() const;

    [[nodiscard]] Verdict verdict() const;

private:
    // The objective, with its sign chosen so that lower is better.
    [[nodiscard]] double cost(double value) const { return goal_.maximise ? -value : value; }
    [[nodiscard]] double mean_cost(std::size_t scenario) const;
    [[nodiscard]] static std::size_t pair_index(std::size_t a, std::size_t b);
    [[nodiscard]] const Moments& objective(std::size_t scenario) const;
    [[nodiscard]] bool is_last_look() const { return replications_ >= most_; }
    [[nodiscard]] bool is_unmeasured(std::size_t scenario) const;
    [[nodiscard]] bool are_exact(std::size_t a, std::size_t b) const;
    [[nodiscard]] bool never_differ(std::size_t a, std::size_t b) const;
    bool may_decide_on(const Moments& moments, bool is_exact);
    Standing feasibility(std::size_t scenario);
    bool beats(std::size_t rival, std::size_t scenario, double t);
    bool beats_unpaired(std::size_t rival, std::size_t scenario);
    void drop_losers();

    const Goal& goal_;
    const Tally& tally_;
    double comparison_risk_ = 0;
    double constraint_risk_ = 0;
    Count fewest_ = 0;
    Count most_;
    Count replications_ = 0;
    bool is_confident_ = true;
    std::vector<std::size_t> contenders_;
    std::vector<Standing> standings_;
    std::vector<Moments> gaps_;  // by pair: the later scenario's objective minus the earlier's
};

}  // namespace simrun::analysis
