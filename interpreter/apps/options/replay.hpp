// The command line that runs one replication of a study alone, so that its error can be looked into.
#pragma once

#include <string>
#include <vector>

#include "analysis/study/task.hpp"
#include "apps/options/options.hpp"

namespace simrun::apps {

// They begin with the model's name, and are not quoted for any shell.
std::vector<std::string> replay_arguments(const StudyOptions& options, const Plan& plan, const Task& task,
                                          const Failure& failure);

}  // namespace simrun::apps
