// The block graph: what each block says about itself, and which blocks transactions can reach.
#pragma once

#include <vector>

#include "engine/graph/block_info.hpp"

namespace simrun::engine {

class FlowGraph {
public:
    enum class Reach { never, perhaps, surely };

    explicit FlowGraph(BlockNumber block_count) : blocks_(block_count + 1) {}

    // no_block stands for all that is not a block: commands, procedures and the net. Its successors lead into the
    // model.
    BlockInfo& operator[](BlockNumber block) { return blocks_[block]; }
    const BlockInfo& operator[](BlockNumber block) const { return blocks_[block]; }

    // By block number.
    [[nodiscard]] std::vector<Reach> reach() const;
    [[nodiscard]] bool reaches_an_end() const;

private:
    std::vector<BlockInfo> blocks_;
};

}  // namespace simrun::engine
