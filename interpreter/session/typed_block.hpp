// A block that is typed as a command, as GPSS World allows. The active transaction tries it once.
#pragma once

#include "engine/graph/block.hpp"

namespace simrun::session {

// A transaction that is refused does not wait. A block that fails is undone.
void try_typed_block(Run& run, const Block& block, bool needs_transaction);

}  // namespace simrun::session
