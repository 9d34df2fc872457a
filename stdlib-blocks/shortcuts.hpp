// The blocks that most moves of most models enter. The inner loop has them inlined, which saves a fifth of a run's
// time. Any other block is reached by a virtual call, so a new one needs nothing here.
#pragma once

#include "compile/block.hpp"

namespace simrun {

enum class Shortcut : std::uint8_t { none, generate, advance, terminate, queue_one, depart_one, seize, release };

}  // namespace simrun
