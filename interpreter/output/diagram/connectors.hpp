// Cuts a large block diagram into pieces that fit on paper. As in the textbooks, an arrow to another piece ends in a
// small numbered circle, and goes on from a circle with the same number.
#pragma once

#include "output/diagram/levels.hpp"

namespace simrun::output {

// More blocks than this that hang together are too tall or too wide for a sheet.
inline constexpr std::size_t max_uncut_blocks = 30;

void add_connectors(Level& level, const Structure& structure);

}  // namespace simrun::output
