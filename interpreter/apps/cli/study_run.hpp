// Conducts the study that the options describe, and prints its findings.
#pragma once

#include "apps/options/options.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// Throws StudyError and StudyInterrupted.
ExitCode run_study(const Program& model, const Options& options, const Settings& settings, Output& output);

}  // namespace simrun::apps
