// One run of a model, with whatever the options attach to it: a trace, a page, an operator's panel.
#pragma once

#include "apps/options/options.hpp"
#include "session/session.hpp"

namespace simrun::apps {

Status run_once(const Program& model, const Options& options, Settings settings, Output& printer);

}  // namespace simrun::apps
