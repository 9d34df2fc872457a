// Where transactions can go from each block, as far as translation can tell.
#pragma once

#include <vector>

#include "engine/kernel/types.hpp"

namespace simrun::engine {

class FlowGraph {
public:
    enum class Reach { never, perhaps, surely };

    explicit FlowGraph(BlockNumber block_count) : nodes_(block_count + 1) {}

    // `from` is no_block for a way into the model. `to` is no_block if it is computed, and so could be any block.
    void add_path(BlockNumber from, BlockNumber to, Reach reach) { nodes_[from].paths.push_back({to, reach}); }
    // Unless told so, a block leads to the one below it.
    void never_falls_through(BlockNumber block) { nodes_[block].falls_through = false; }
    void can_end_run(BlockNumber block) { nodes_[block].ends_run = true; }

    // By block number.
    [[nodiscard]] std::vector<Reach> reach() const;
    [[nodiscard]] bool reaches_an_end() const;

    struct Path {
        BlockNumber to;
        Reach reach;
    };
    struct Node {
        std::vector<Path> paths;
        bool falls_through = true;
        bool ends_run = false;
    };
    [[nodiscard]] const Node& from(BlockNumber block) const { return nodes_[block]; }

private:
    std::vector<Node> nodes_;
};

}  // namespace simrun::engine
