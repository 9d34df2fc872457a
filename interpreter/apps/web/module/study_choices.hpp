// What the form of a study offers for a model: things to measure, and definitions to sweep.
#pragma once

#include "apps/web/module/json.hpp"
#include "session/session.hpp"

namespace simrun::apps {

Json suggested_measures(const Program& model);
Json sweepable_definitions(const Program& model);

}  // namespace simrun::apps
