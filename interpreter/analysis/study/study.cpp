#include "analysis/study/study.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/study/empty_means.hpp"
#include "analysis/study/selection.hpp"
#include "analysis/study/study_error.hpp"
#include "analysis/study/tally.hpp"

namespace simrun::analysis {
namespace {

// A right checksum shows only that a record is as it was written.
bool fits(const Plan& plan, const Task& task, const TaskResult& seen) {
    if (task.replication == Task::pilots) {
        return (seen.values.size() == 2 || seen.values.size() == 3) &&
               std::ranges::all_of(seen.values, [](double value) { return value >= 0; });
    }
    return seen.failure || seen.values.size() == (plan.measures.empty() ? seen.names.size() : plan.measures.size());
}

// Version 1 of the journal has a warm-up for each scenario, drops scenarios from a search after the first round, and
// has 0 for a mean over no observations, or an error for dividing by it.
bool holds_from_first_version(const Plan& plan, const Task& task, const TaskResult& seen) {
    if ((plan.chooses_warmup && plan.grid.size() > 1) || (plan.goal && task.replication > plan.first_replications)) {
        return false;
    }
    if (task.replication == Task::pilots || !fits(plan, task, seen)) {
        return true;
    }
    if (seen.failure) {
        return !may_read_a_mean(seen.failure->measure);
    }
    for (std::size_t place = 0; place < seen.values.size(); ++place) {
        if (seen.values[place] == 0 && (plan.measures.empty() ? is_mean_of_observations(seen.names[place])
                                                              : may_read_a_mean(plan.measures[place].text))) {
            return false;
        }
    }
    return true;
}

class Study {
public:
    Study(const Plan& plan, Workers& workers, Journal* journal, StudyListener& listener)
        : plan_(plan),
          workers_(workers),
          journal_(journal),
          listener_(listener),
          tally_(plan),
          active_(plan.grid.size()),
          needed_warmups_(plan.grid.size(), {plan.warmup}),
          warmup_(plan.warmup),
          fewest_(values_to_meet_rare_events((1 - plan.confidence) / 2)) {
        std::iota(active_.begin(), active_.end(), 0);
        if (plan.goal) {
            selection_.emplace(plan, *plan.goal, tally_);
            fewest_ = std::max(fewest_, selection_->fewest());
        }
    }

    StudyFindings conduct() {
        bool is_cut_short = false;
        try {
            perform_rounds();
        } catch (const StudyInterrupted&) {
            if (!listener_.settles_for_less()) {
                throw;
            }
            selection_.reset();
            is_cut_short = true;
        }
        StudyFindings findings = tally_.findings();
        findings.is_cut_short = is_cut_short;
        findings.warmup = warmup_;
        for (std::size_t scenario = 0; scenario < needed_warmups_.size(); ++scenario) {
            findings.scenarios[scenario].needed_warmup = needed_warmups_[scenario];
        }
        if (selection_) {
            findings.verdict = selection_->verdict();
        }
        findings.missed_precision = plan_.precision && (excess_width() > 1 || lacks_an_interval());
        return findings;
    }

private:
    void perform_rounds() {
        if (plan_.chooses_warmup) {
            choose_warmups();
        }
        for (Count target = plan_.first_replications; target > done_; target = next_target()) {
            replicate_up_to(target);
            if (target == plan_.first_replications) {
                find_exact_scenarios();
            }
            if (selection_) {
                selection_->screen();
                active_ = selection_->contenders();
            }
        }
    }

    void choose_warmups() {
        perform(
            static_cast<Count>(needed_warmups_.size()),
            [](Count index) { return Task{static_cast<std::size_t>(index)}; },
            [this](const Task& task, const TaskResult& seen) {
                Warmup& needed = needed_warmups_[task.scenario];
                needed = {seen.values.at(0), seen.values.at(1) != 0};
                needed.longest = seen.values.size() > 2 ? seen.values[2] : needed.longest;
            });
        warmup_ = common_warmup(needed_warmups_);
    }

    // Equal results may only mean that a rare event has not come yet. The check is quick, so no journal keeps it.
    void find_exact_scenarios() {
        std::vector<std::size_t> constant = active_;
        std::erase_if(constant, [this](std::size_t scenario) { return !tally_.is_constant(scenario); });
        auto next = constant.begin();
        workers_.perform({static_cast<Count>(constant.size()),
                          [&](Count index) {
                              return Task{constant[index], Task::draw_check, warmup_};
                          },
                          [&](const TaskResult& seen) {
                              if (const std::size_t scenario = *next++; seen.values.at(0) == 0) {
                                  tally_.mark_exact(scenario);
                              }
                          }});
    }

    // Replication r of every scenario draws from the same streams, and they are run together so as to be paired.
    void replicate_up_to(Count target) {
        const auto width = static_cast<Count>(active_.size());
        perform((target - done_) * width,
                [&](Count index) {
                    const std::size_t scenario = active_[index % width];
                    return Task{scenario, done_ + 1 + index / width, warmup_};
                },
                [this](const Task& task, const TaskResult& seen) {
                    tally_.add(task, seen);
                    if (selection_ && task.scenario == active_.back()) {
                        selection_->compare_latest();
                    }
                });
        done_ = target;
    }

    template <class TaskAt, class Use>
    void perform(Count size, TaskAt task_at, Use use) {
        listener_.round_begins(size);
        Count taken = 0;
        const auto accept = [&](const TaskResult& seen, bool is_recalled) {
            const Task task = task_at(taken++);
            use(task, seen);
            listener_.task_done(task, seen, is_recalled);
        };
        while (journal_ != nullptr && taken < size) {
            const std::optional<TaskResult> seen = journal_->recall(
                [&](const TaskResult& old) { return holds_from_first_version(plan_, task_at(taken), old); });
            if (!seen) {
                break;
            }
            if (!fits(plan_, task_at(taken), *seen)) {
                throw StudyError("the journal holds a record that does not fit this study; remove it, or name another");
            }
            accept(*seen, true);
        }
        const Count recalled = taken;
        workers_.perform({size - recalled, [&](Count index) { return task_at(recalled + index); },
                          [&](const TaskResult& seen) {
                              if (journal_ != nullptr) {
                                  journal_->record(seen);
                              }
                              accept(seen, false);
                          }});
    }

    // The measures of the scenarios that are still being replicated. More runs cannot help one that has a run-time
    // error.
    template <class Test>
    [[nodiscard]] bool any_measure(Test test) const {
        return std::ranges::any_of(active_, [&](std::size_t scenario) {
            return !tally_.has_stopped(scenario) &&
                   std::ranges::any_of(tally_.moments(scenario), [&](const Moments& moments) {
                       return test(moments, tally_.is_exact(scenario));
                   });
        });
    }

    [[nodiscard]] bool lacks_values() const {
        return any_measure([this](const Moments& moments, bool is_exact) {
            const bool has_enough = plan_.measures.empty() ? are_enough_in_a_report(moments, done_)
                                                           : moments.count() == 0 || are_enough(moments, fewest_);
            return !is_exact && (done_ < fewest_ || !has_enough);
        });
    }

    // Values that never vary count as precise, if there are enough of them.
    [[nodiscard]] bool lacks_an_interval() const {
        return any_measure([this](const Moments& moments, bool is_exact) {
            return !moments.has_varied() && moments.count() < (is_exact ? 1 : fewest_);
        });
    }

    // The widest margin, in units of what the precision allows.
    [[nodiscard]] double excess_width() const {
        double widest = 0;
        for (const std::size_t scenario : active_) {
            for (const Moments& moments : tally_.moments(scenario)) {
                if (plan_.precision && !tally_.has_stopped(scenario) && moments.has_varied()) {
                    const auto [below, above] =
                        margins_of(moments, student_bound((1 - plan_.confidence) / 2, moments.count()));
                    widest = std::max(widest, std::max(below, above) / (*plan_.precision * std::abs(moments.mean())));
                }
            }
        }
        return widest;
    }

    [[nodiscard]] Count next_target() const {
        const double excess = excess_width();
        const bool is_short = lacks_values();
        if (selection_ && !plan_.precision ? selection_->is_settled() : excess <= 1 && !is_short) {
            return done_;
        }
        // An interval narrows with the square root of the count. A forecast from a few runs is rough, so it is limited.
        const double growth = selection_ ? 2 : std::clamp(excess * excess, is_short ? 2 : 1.1, 4.0);
        const auto grown = static_cast<Count>(std::ceil(static_cast<double>(done_) * growth));
        return std::min(plan_.most_replications, done_ < fewest_ ? fewest_ : grown);
    }

    const Plan& plan_;
    Workers& workers_;
    Journal* journal_;
    StudyListener& listener_;
    Tally tally_;
    std::optional<Selection> selection_;
    std::vector<std::size_t> active_;  // the scenarios that are still being replicated
    std::vector<Warmup> needed_warmups_;
    Time warmup_;
    Count fewest_;  // values that a result needs, if they are random
    Count done_ = 0;
};

}  // namespace

StudyFindings conduct_study(const Plan& plan, Workers& workers, Journal* journal, StudyListener& listener) {
    return Study(plan, workers, journal, listener).conduct();
}

}  // namespace simrun::analysis
