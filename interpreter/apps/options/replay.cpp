#include "apps/options/replay.hpp"

#include <fmt/format.h>

#include "output/data/records.hpp"

namespace simrun::apps {

std::vector<std::string> replay_arguments(const StudyOptions& options, const Plan& plan, const Task& task,
                                          const Failure& failure) {
    std::vector<std::string> words = options.run_arguments;
    const auto add = [&](const char* flag, const auto& value) {
        words.insert(words.end(), {flag, fmt::to_string(value)});
    };
    const std::vector<double> values = plan.grid.values(task.scenario);
    for (std::size_t factor = 0; factor < values.size(); ++factor) {
        add("--set", fmt::format("{}={}", plan.grid.factors()[factor].name, values[factor]));
    }
    if (task.warmup > 0) {
        add("--warmup", task.warmup);
    }
    if (!failure.measure.empty()) {
        add("--command", "SHOW " + failure.measure);
    }
    add("--rng", name_of(plan.settings.random.generator));
    add("--seed", plan.settings.random.seed);
    add("--replay", task.replication);
    return words;
}

}  // namespace simrun::apps
