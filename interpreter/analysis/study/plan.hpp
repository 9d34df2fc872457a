// What a study must find out, and how many replications it may use.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "analysis/study/scenarios.hpp"
#include "analysis/study/warmup.hpp"
#include "engine/graph/operand.hpp"
#include "engine/settings.hpp"
#include "session/result.hpp"
#include "session/session.hpp"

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

struct Variant;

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

    // By scenario, as many as memory allows. See variant_for().
    std::vector<std::shared_ptr<const Variant>> variants;

    [[nodiscard]] Overrides overrides_of(std::size_t scenario) const;
};

// What a user asks for, with names and expressions still as text. The first three also vary a single run.
struct StudyRequest {
    std::vector<std::string> overrides;
    Time warmup = 0;
    bool chooses_warmup = false;

    std::optional<Count> replications;
    std::vector<std::string> measures;
    std::vector<std::string> sweeps;
    double confidence = 0.95;
    std::optional<double> precision;
    Count most_replications = 10'000;
    std::optional<std::string> objective;
    bool maximises = false;
    std::vector<std::string> constraints;

    // What the front end calls these texts. A message about one starts with that name.
    struct Origins {
        std::string overrides = "override";
        std::string measures = "measure";
        std::string sweeps = "sweep";
        std::string objective = "objective";
        std::string constraints = "constraint";
    };
    Origins origins;

    [[nodiscard]] bool is_study() const { return replications || !measures.empty() || !sweeps.empty(); }
};

// `sections` are those of the report, whose statistics are measured if the request names no measure. Throws StudyError.
Plan plan_study(const Program& model, const StudyRequest& study, const Settings& settings,
                const std::set<Section>& sections);

// For a single run: puts the request's overrides in `settings`, and gives its warm-up. If that is to be chosen, it
// makes the pilot runs. Throws StudyError and StudyInterrupted.
Warmup plan_single_run(const Program& model, const StudyRequest& request, Settings& settings);

}  // namespace simrun::analysis
