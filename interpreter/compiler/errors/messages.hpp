// Gets a translation's messages ready for the user.
#pragma once

#include <cstddef>

#include "source/diagnostic.hpp"
#include "source/source_map.hpp"

namespace simrun::compiler {

// Of errors, and again of warnings. Nobody reads further, so no search for a likely spelling is made beyond them.
inline constexpr std::size_t max_messages = 200;

// Puts them in the order of the text, drops repeats and the excess, and adds the causes that the eye would miss.
void prepare_messages(const SourceMap& sources, Diagnostics& diagnostics);

}  // namespace simrun::compiler
