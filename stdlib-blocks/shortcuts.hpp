// The blocks that most moves of most models enter, with their usual operands. The inner loop has them inlined. Any
// other block is reached by a virtual call, so a new one needs nothing here.
#pragma once

#include "compile/block.hpp"

namespace simrun {

enum class Shortcut : std::uint8_t { none, generate, advance, terminate, queue, depart, seize, release };

// `Inlined` supplies attempt_as<plainly>(). That may be called with true once its constructor has taken a shortcut.
template <class Inlined>
class InlinedBlock : public Block {
public:
    Step attempt(Run& run, Transaction& active) const final {
        return static_cast<const Inlined*>(this)->template attempt_as<false>(run, active);
    }
};

}  // namespace simrun
