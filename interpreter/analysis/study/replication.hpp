// Performs one task of a study. What comes of it depends on nothing but the arguments, so any thread or machine will
// do.
#pragma once

#include "analysis/study/plan.hpp"
#include "analysis/study/task.hpp"
#include "session/session.hpp"

namespace simrun::analysis {

// Throws StudyInterrupted.
TaskResult perform_task(const Program& model, const Plan& plan, const Task& task);

}  // namespace simrun::analysis
