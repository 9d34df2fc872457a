// Performs one task of a study. The result depends only on the arguments, so any thread or machine can do it.
#pragma once

#include "analysis/study/plan.hpp"
#include "analysis/study/task.hpp"
#include "session/session.hpp"

namespace simrun::analysis {

// Throws StudyInterrupted.
TaskResult perform_task(const Program& model, const Plan& plan, const Task& task);

}  // namespace simrun::analysis
