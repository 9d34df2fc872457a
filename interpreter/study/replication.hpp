// Performs one task of a study. What comes of it depends on nothing but the arguments, so any thread or machine will
// do.
#pragma once

#include "compile/model.hpp"
#include "study/plan.hpp"
#include "study/task.hpp"

namespace simrun {

// Throws StudyInterrupted.
TaskResult perform_task(const Model& model, const Plan& plan, const Task& task);

}  // namespace simrun
