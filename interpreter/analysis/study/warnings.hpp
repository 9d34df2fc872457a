// What makes a study's findings unreliable, as data. A front end may word it anew, and adds advice on its own options.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/study/findings.hpp"
#include "analysis/study/plan.hpp"
#include "analysis/study/task.hpp"

namespace simrun::analysis {

struct StudyWarning {
    // The comments say what `subject` and `amount` are.
    enum class Kind {
        unused_entity,
        unsettled_pilots,
        runs_too_short,  // the warm-up that the scenario needs
        empty_mean,      // the measure
        growing_queue,   // the queue
        stopped,         // how many replications
        cut_short,
        missed_precision,  // after how many replications
        reached_most,      // the same, when the plan allows no more
    };

    Kind kind;
    std::string message;
    std::optional<std::size_t> scenario = {};
    std::string subject = {};
    double amount = 0;
};

std::vector<StudyWarning> warnings_of(const Plan& plan, const StudyFindings& findings);

// What the intervals cannot tell: so few replications can miss an event that comes in that share of runs.
struct Caveat {
    Count replications = 0;
    double share = 0;
    bool has_constants = false;  // values that did not vary, and so have no interval
};

std::optional<Caveat> caveat_of(const Plan& plan, const StudyFindings& findings);

// " with Tellers=3", or nothing if there is no sweep.
std::string with_scenario(const Grid& grid, std::size_t scenario);

// What replications report beside their values. Its size does not grow with their number.
class Incidents {
public:
    // Each replication may have a new warning, or an error.
    static constexpr std::size_t most_run_warnings = 20;
    static constexpr std::size_t most_stops = 100;

    struct Stop {
        Task task;
        Failure failure;
    };

    // Gives those of the run's warnings that have not been given before.
    std::vector<std::string> note(const Task& task, const TaskResult& seen);

    [[nodiscard]] const std::vector<Stop>& first_stops() const { return first_stops_; }
    [[nodiscard]] bool has_lost_data() const { return has_lost_data_; }
    // A warning for each entity that a measure reads and that no replication has used.
    [[nodiscard]] std::vector<StudyWarning> unused_entities() const;

private:
    std::set<std::string> run_warnings_;
    std::vector<Stop> first_stops_;
    std::optional<std::set<std::string>> unused_;  // by every replication that has completed
    bool has_lost_data_ = false;
};

}  // namespace simrun::analysis
