// The options that choose a clock, and those that connect a run to an operator.
#pragma once

#include <string>
#include <vector>

#include "engine/settings.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace simrun::apps {

struct TrainerOptions {
    std::string input;  // - for live lines on stdin
    std::vector<std::string> acts;
    std::string record;
    std::string state;  // - for stdout

    [[nodiscard]] bool any() const { return !input.empty() || !acts.empty() || !record.empty() || !state.empty(); }
};

void add_trainer_options(CLI::App& app, TrainerOptions& options, Settings& settings);

}  // namespace simrun::apps
