// A study under way: it gives out tasks and takes their results, until it has enough for what the plan asks.
// It never waits, so its caller may have the tasks performed anywhere, and may ask for the findings at any moment.
//
//     Study study(plan);
//     while (!study.is_finished()) { study.take(perform_task(model, plan, study.awaited_task())); }
//
// Each round depends only on the observations before it, so a study always makes the same runs in the same order.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "analysis/study/findings.hpp"
#include "analysis/study/plan.hpp"
#include "analysis/study/selection.hpp"
#include "analysis/study/tally.hpp"
#include "analysis/study/task.hpp"

namespace simrun::analysis {

// Invariant: unless it is finished, the present round has a task whose result has not been taken.
class Study {
public:
    // What the present round is for.
    enum class Stage { pilots, replications, draw_checks, finished };

    // The plan must outlive it. Throws StudyError.
    explicit Study(const Plan& plan);
    Study(const Study&) = delete;
    Study& operator=(const Study&) = delete;

    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] bool is_finished() const { return stage_ == Stage::finished; }

    // The tasks of a round do not depend on each other, so they may be performed at once.
    [[nodiscard]] Count round_size() const;
    [[nodiscard]] Task task(Count index) const;

    // Results must come in the order of the tasks. The last of a round begins the next round.
    [[nodiscard]] Count taken_in_round() const { return taken_; }
    [[nodiscard]] Task awaited_task() const { return task(taken_); }
    void take(const TaskResult& seen);

    // Before it is finished, these are marked as cut short, and have no verdict.
    [[nodiscard]] StudyFindings findings() const;

private:
    void use(const Task& task, const TaskResult& seen);
    void end_round();
    void replicate_up_to(Count target);
    void check_for_draws();
    void look_at_results();

    template <class Test>
    [[nodiscard]] bool any_measure(Test test) const;
    [[nodiscard]] bool lacks_values() const;
    [[nodiscard]] bool lacks_an_interval() const;
    [[nodiscard]] double excess_width() const;
    [[nodiscard]] Count next_target() const;

    const Plan& plan_;
    Tally tally_;
    std::optional<Selection> selection_;
    std::vector<std::size_t> active_;    // the scenarios that are still being replicated
    std::vector<std::size_t> constant_;  // those that are checked for draws
    std::vector<Warmup> needed_warmups_;
    Time warmup_;
    Count fewest_;  // values that a result needs, if they are random

    Stage stage_ = Stage::pilots;
    Count taken_ = 0;
    // Replications of each active scenario, before this round and after it.
    Count done_ = 0;
    Count target_ = 0;
};

}  // namespace simrun::analysis
