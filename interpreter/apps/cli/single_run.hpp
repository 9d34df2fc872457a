// One run of a model, with whatever the options attach to it: a trace, a page, an operator's panel.
#pragma once

#include "apps/cli/options.hpp"
#include "compiler/translator.hpp"
#include "session/session.hpp"

namespace simrun::apps {

Status run_once(const Translation& translation, const Options& options, Settings settings, Output& plain);

}  // namespace simrun::apps
