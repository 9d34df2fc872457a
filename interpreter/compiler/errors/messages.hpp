// Gets a translation's messages ready for the user.
#pragma once

#include <cstddef>

#include "source/diagnostic.hpp"
#include "source/source_map.hpp"

namespace simrun::compiler {

// The most errors that are shown, and the most warnings. Beyond them, no time is spent on "did you mean".
inline constexpr std::size_t max_messages = 200;

// Puts them in the order of the text, drops repeats and those over the limit, and adds notes on hidden causes.
void prepare_messages(const SourceMap& sources, Diagnostics& diagnostics);

}  // namespace simrun::compiler
