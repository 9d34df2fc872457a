// The interpreter knows no option. These functions give it the names and the advice that its messages need.
#pragma once

#include <string>

#include "apps/options/options.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// What load() needs. `text` is that of the model's file.
Environment environment_of(const Options& options, const Language& language, Files& files);
ModelText model_text_of(const Options& options, std::string text);

}  // namespace simrun::apps
