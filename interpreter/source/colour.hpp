// Messages for a terminal that shows colour.
#pragma once

#include <string>

#include "source/diagnostic.hpp"

namespace simrun::source {

// The text of render(), with escape sequences around the position, the severity and the caret.
std::string render_in_colour(const Diagnostic& diagnostic, const SourceMap& sources);

}  // namespace simrun::source
