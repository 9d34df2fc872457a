// simrun -i: connects a console to the terminal.
#pragma once

#include "apps/options/options.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// Returns at quit, EXIT or the end of the input.
ExitCode run_console(const Program& model, const Options& options, Output& output);

}  // namespace simrun::apps
