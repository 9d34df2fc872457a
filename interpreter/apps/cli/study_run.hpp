// Conducts the study that the options describe, and prints its findings.
#pragma once

#include "analysis/study/cluster.hpp"
#include "apps/cli/options.hpp"
#include "compiler/translator.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// The cluster is null for a study on this machine alone. Throws StudyError and StudyInterrupted.
ExitCode run_study(const Translation& translation, const Options& options, const Settings& settings, Output& output,
                   Cluster* cluster);

}  // namespace simrun::apps
