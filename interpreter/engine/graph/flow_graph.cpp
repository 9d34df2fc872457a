#include "engine/graph/flow_graph.hpp"

#include <algorithm>
#include <cstddef>

namespace simrun::engine {

std::vector<FlowGraph::Reach> FlowGraph::reach() const {
    std::vector<Reach> reached(blocks_.size(), Reach::never);
    std::vector<std::size_t> to_visit;
    const auto arrive = [&](std::size_t block, Reach how) {
        if (block < blocks_.size() && reached[block] < how) {
            reached[block] = how;
            to_visit.push_back(block);
        }
    };
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        arrive(block, block == no_block || blocks_[block].is_source ? Reach::surely : Reach::never);
    }
    bool anywhere = false;
    while (!to_visit.empty()) {
        const std::size_t block = to_visit.back();
        to_visit.pop_back();
        if (block != no_block && blocks_[block].falls_through) {
            arrive(block + 1, reached[block]);
        }
        for (const Successor& next : blocks_[block].successors) {
            anywhere = anywhere || next.block == no_block;
            arrive(next.block, next.is_exit ? Reach::perhaps : reached[block]);
        }
    }
    if (anywhere) {
        std::replace(reached.begin(), reached.end(), Reach::never, Reach::perhaps);
    }
    return reached;
}

bool FlowGraph::reaches_an_end() const {
    const std::vector<Reach> reached = reach();
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        if (blocks_[block].may_end_run && reached[block] != Reach::never) {
            return true;
        }
    }
    return false;
}

}  // namespace simrun::engine
