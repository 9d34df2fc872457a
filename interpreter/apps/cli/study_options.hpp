// The options that vary a run, and those that make a study of many runs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/kernel/types.hpp"

namespace CLI {
class App;
}

namespace simrun::apps {

struct Options;

struct StudyOptions {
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

    std::optional<int> jobs;
    std::string raw_file;
    std::string journal_file;

    // The arguments that a single run needs too, to be like one of the study's. The model's name is the first.
    std::vector<std::string> run_arguments;
    // All the options that the results depend on.
    std::string signature;

    [[nodiscard]] bool is_study() const { return replications || !measures.empty() || !sweeps.empty(); }
};

void add_study_options(CLI::App& app, Options& options);

// After parsing: checks the options against each other, and fills in what follows from them. Throws CLI::ParseError.
void complete_study_options(const CLI::App& app, Options& options);

}  // namespace simrun::apps
