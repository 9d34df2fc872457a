// Mistakes on the command line that CLI11 would misread, or refuse without a hint.
#pragma once

#include <span>

#include "namespaces.hpp"

namespace CLI {
class App;
}

namespace simrun::apps {

// Call it once all options are added, and before parsing. It, or the parsing, throws CLI::ParseError.
void guard_against_slips(CLI::App& app, std::span<const char* const> arguments);

}  // namespace simrun::apps
