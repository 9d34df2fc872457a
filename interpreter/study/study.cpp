#include "study/study.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "study/selection.hpp"
#include "study/study_error.hpp"
#include "study/tally.hpp"

namespace simrun {
namespace {

// A search looks at its contenders each time that the replications have doubled, and at the cap.
int looks_of(const Plan& plan) {
    int looks = 1;
    for (Count count = plan.first_replications; count < plan.most_replications; count *= 2) {
        ++looks;
    }
    return looks;
}

// A right checksum shows only that a record is as it was written.
bool fits(const Plan& plan, const Task& task, const TaskResult& seen) {
    if (task.replication == Task::pilots) {
        return seen.values.size() == 2 && seen.values.front() >= 0;
    }
    return seen.failure || seen.values.size() == (plan.measures.empty() ? seen.names.size() : plan.measures.size());
}

class Study {
public:
    Study(const Plan& plan, const std::vector<Worker>& crew, Journal* journal, StudyListener& listener)
        : plan_(plan),
          crew_(crew),
          journal_(journal),
          listener_(listener),
          tally_(plan),
          active_(plan.grid.size()),
          warmups_(plan.grid.size(), {plan.warmup}) {
        std::iota(active_.begin(), active_.end(), 0);
        if (plan.goal) {
            selection_.emplace(plan, *plan.goal, tally_, looks_of(plan));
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
        for (std::size_t scenario = 0; scenario < warmups_.size(); ++scenario) {
            findings.scenarios[scenario].warmup = warmups_[scenario];
        }
        if (selection_) {
            findings.verdict = selection_->verdict();
        }
        findings.missed_precision = excess_width() > 1;
        return findings;
    }

private:
    void perform_rounds() {
        if (plan_.chooses_warmup) {
            choose_warmups();
        }
        for (Count target = plan_.first_replications; target > done_; target = next_target()) {
            replicate_up_to(target);
            if (selection_) {
                selection_->screen();
                active_ = selection_->contenders();
            }
        }
    }

    void choose_warmups() {
        perform(
            static_cast<Count>(warmups_.size()), [](Count index) { return Task{static_cast<std::size_t>(index)}; },
            [this](const Task& task, const TaskResult& seen) {
                warmups_[task.scenario] = {seen.values.at(0), seen.values.at(1) != 0};
            });
    }

    // Replication r of every scenario draws from the same streams, and they are run together so as to be paired.
    void replicate_up_to(Count target) {
        const auto width = static_cast<Count>(active_.size());
        perform((target - done_) * width,
                [&](Count index) {
                    const std::size_t scenario = active_[index % width];
                    return Task{scenario, done_ + 1 + index / width, warmups_[scenario].time};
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
            const std::optional<TaskResult> seen = journal_->recall();
            if (!seen) {
                break;
            }
            if (!fits(plan_, task_at(taken), *seen)) {
                throw StudyError("the journal holds a record that does not fit this study; remove it, or name another");
            }
            accept(*seen, true);
        }
        const Count recalled = taken;
        perform_round(crew_, {size - recalled, [&](Count index) { return task_at(recalled + index); },
                              [&](const TaskResult& seen) {
                                  if (journal_ != nullptr) {
                                      journal_->record(seen);
                                  }
                                  accept(seen, false);
                              }});
    }

    // The widest interval, in units of what the precision allows. No number of runs would mend a scenario that stops.
    [[nodiscard]] double excess_width() const {
        double widest = 0;
        for (const std::size_t scenario : active_) {
            for (const Moments& moments : tally_.moments(scenario)) {
                if (plan_.precision && !tally_.has_stopped(scenario) && moments.deviation() > 0) {
                    const double allowed = *plan_.precision * std::abs(moments.mean());
                    widest = std::max(widest, moments.half_width(plan_.confidence) / allowed);
                }
            }
        }
        return widest;
    }

    [[nodiscard]] Count next_target() const {
        const double excess = excess_width();
        if (plan_.precision ? excess <= 1 : !selection_ || selection_->is_settled()) {
            return done_;
        }
        // An interval narrows as the root of the count. A forecast from a few runs is rough, so it is not trusted far.
        const double growth = selection_ ? 2 : std::clamp(excess * excess, 1.1, 4.0);
        return std::min(plan_.most_replications, static_cast<Count>(std::ceil(static_cast<double>(done_) * growth)));
    }

    const Plan& plan_;
    const std::vector<Worker>& crew_;
    Journal* journal_;
    StudyListener& listener_;
    Tally tally_;
    std::optional<Selection> selection_;
    std::vector<std::size_t> active_;  // the scenarios that are still being replicated
    std::vector<Warmup> warmups_;
    Count done_ = 0;
};

}  // namespace

StudyFindings conduct_study(const Plan& plan, const std::vector<Worker>& crew, Journal* journal,
                            StudyListener& listener) {
    return Study(plan, crew, journal, listener).conduct();
}

}  // namespace simrun
