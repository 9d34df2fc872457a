#include "engine/graph/flow_graph.hpp"

#include <algorithm>
#include <cstddef>

namespace simrun::engine {

std::vector<FlowGraph::Reach> FlowGraph::reach() const {
    std::vector<Reach> reached(nodes_.size(), Reach::never);
    std::vector<std::size_t> to_visit;
    const auto arrive = [&](std::size_t block, Reach how) {
        if (block < nodes_.size() && reached[block] < how) {
            reached[block] = how;
            to_visit.push_back(block);
        }
    };
    bool anywhere = false;
    for (arrive(no_block, Reach::surely); !to_visit.empty();) {
        const std::size_t block = to_visit.back();
        to_visit.pop_back();
        if (block != no_block && nodes_[block].falls_through) {
            arrive(block + 1, reached[block]);
        }
        for (const Path& path : nodes_[block].paths) {
            anywhere = anywhere || path.to == no_block;
            arrive(path.to, std::min(reached[block], path.reach));
        }
    }
    if (anywhere) {
        std::replace(reached.begin(), reached.end(), Reach::never, Reach::perhaps);
    }
    return reached;
}

bool FlowGraph::reaches_an_end() const {
    const std::vector<Reach> reached = reach();
    for (std::size_t block = 0; block < nodes_.size(); ++block) {
        if (nodes_[block].ends_run && reached[block] != Reach::never) {
            return true;
        }
    }
    return false;
}

}  // namespace simrun::engine
