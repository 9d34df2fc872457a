// What a study is to find out, and how hard it is to try.
#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/study/scenarios.hpp"
#include "engine/graph/operand.hpp"
#include "engine/settings.hpp"
#include "session/result.hpp"

namespace simrun::analysis {

struct Measure {
    std::string text;
    Operand probe;
};

// A bound on the mean of a measure.
struct Constraint {
    std::string text;
    std::size_t measure = 0;
    double bound = 0;
    bool is_upper = true;
    bool is_strict = false;
};

struct Goal {
    std::size_t measure = 0;
    bool maximise = false;
    std::vector<Constraint> constraints = {};
};

struct Plan {
    Settings settings;  // of every run, but for the replication and the swept values
    Grid grid;
    // With no measures, every statistic in these sections of the report is one.
    std::vector<Measure> measures;
    std::set<Section> sections;
    Time warmup = 0;
    bool chooses_warmup = false;

    // Replications of each scenario. Between these bounds, the study makes as many as its results need.
    Count first_replications = 0;
    Count most_replications = 0;
    double confidence = 0;
    std::optional<double> precision;  // an interval's half-width over its mean
    std::optional<Goal> goal;
};

}  // namespace simrun::analysis
