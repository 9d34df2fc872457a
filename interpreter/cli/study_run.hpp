// Conducts the study that the options describe, and prints its findings.
#pragma once

#include "cli/options.hpp"
#include "compile/translator.hpp"
#include "session/output.hpp"
#include "study/cluster.hpp"

namespace simrun {

// The cluster is null for a study on this machine alone. Throws StudyError and StudyInterrupted.
ExitCode run_study(const Translation& translation, const Options& options, const Settings& settings, Output& output,
                   Cluster* cluster);

}  // namespace simrun
