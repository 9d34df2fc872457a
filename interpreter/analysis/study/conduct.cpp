#include "analysis/study/conduct.hpp"

#include <algorithm>

#include "analysis/study/empty_means.hpp"
#include "analysis/study/study.hpp"
#include "analysis/study/study_error.hpp"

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

// What the journal has for this task, if an earlier attempt got so far.
std::optional<TaskResult> recall(Journal& journal, const Plan& plan, const Task& task) {
    std::optional<TaskResult> seen =
        journal.recall([&](const TaskResult& old) { return holds_from_first_version(plan, task, old); });
    if (seen && !fits(plan, task, *seen)) {
        throw StudyError("the journal holds a record that does not fit this study; remove it, or name another");
    }
    return seen;
}

void conduct_round(const Plan& plan, Study& study, Workers& workers, Journal* journal, StudyListener& listener) {
    const Count size = study.round_size();
    const auto accept = [&](const TaskResult& seen, bool is_recalled) {
        const Task task = study.awaited_task();
        study.take(seen);
        listener.task_done(task, seen, is_recalled);
    };
    listener.round_begins(size);
    Count recalled = 0;
    for (; journal != nullptr && recalled < size; ++recalled) {
        const std::optional<TaskResult> seen = recall(*journal, plan, study.awaited_task());
        if (!seen) {
            break;
        }
        accept(*seen, true);
    }
    workers.perform({size - recalled, [&](Count index) { return study.task(recalled + index); },
                     [&](const TaskResult& seen) {
                         if (journal != nullptr) {
                             journal->record(seen);
                         }
                         accept(seen, false);
                     }});
}

// These are quick, so no journal keeps them, and no listener is told of them.
void conduct_draw_checks(Study& study, Workers& workers) {
    workers.perform({study.round_size(), [&](Count index) { return study.task(index); },
                     [&](const TaskResult& seen) { study.take(seen); }});
}

}  // namespace

StudyFindings conduct_study(const Plan& plan, Workers& workers, Journal* journal, StudyListener& listener) {
    Study study(plan);
    try {
        while (!study.is_finished()) {
            if (study.stage() == Study::Stage::draw_checks) {
                conduct_draw_checks(study, workers);
            } else {
                conduct_round(plan, study, workers, journal, listener);
            }
        }
    } catch (const StudyInterrupted&) {
        if (!listener.settles_for_less()) {
            throw;
        }
    }
    return study.findings();
}

}  // namespace simrun::analysis
