// What a study has found, as plain data.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "analysis/study/statistics.hpp"
#include "analysis/study/warmup.hpp"

namespace simrun::analysis {

struct ScenarioFindings {
    Warmup needed_warmup;
    Count completed = 0;
    Count stopped = 0;                     // these are in no estimate
    std::vector<Estimate> estimates = {};  // by measure
    // This scenario minus its neighbour in the grid, over the replications that both completed. Empty for the first.
    std::vector<Estimate> differences = {};
    std::vector<std::string> growing_queues = {};
    bool is_exact = false;  // it draws no random number
};

// Where a scenario stands in a search.
enum class Standing {
    feasible,    // it may be the best, and meets the constraints
    borderline,  // it may be the best, but is too near a constraint to tell whether it meets it
    beaten,
    infeasible,
    stopped,     // a replication had a run-time error, so its means cannot be trusted
    unmeasured,  // no replication gave the objective, or a constraint, a value
};

struct Verdict {
    std::vector<Standing> standings;  // by scenario
    // Those that may be the best, in the order of their means.
    std::vector<std::size_t> leaders;
    // True if there is one leader, and it is feasible.
    bool is_clear = false;
    // False if there are too few replications to have seen a rare event.
    bool is_confident = true;
};

struct StudyFindings {
    std::vector<std::string> measures;
    std::vector<ScenarioFindings> scenarios;
    Time warmup = 0;  // of every scenario
    std::optional<Verdict> verdict = {};
    bool missed_precision = false;
    bool is_cut_short = false;  // by the user, or by a limit on time or memory
};

}  // namespace simrun::analysis
