#include "output/diagram/connectors.hpp"

#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <vector>

namespace simrun::output {
namespace {

// A column of them fits on a sheet below the page's summary.
constexpr std::size_t max_stretch_blocks = 11;

class Cutter {
public:
    Cutter(Level& level, const Structure& structure) : level_(level), structure_(structure) {}

    void cut() {
        const std::map<std::size_t, std::size_t> stretch_of = stretches(crowded_blocks());
        for (const auto& [ends, link] : std::exchange(level_.links, {})) {
            const auto [from, to] = ends;
            if (stretch_of.contains(from) && stretch_of.contains(to) && stretch_of.at(from) != stretch_of.at(to)) {
                level_.links.emplace(Level::Ends{from, add_circle(Level::Node::Kind::exit, to)}, link);
                enter(to, link);
            } else {
                level_.links.emplace(ends, link);
            }
        }
    }

private:
    [[nodiscard]] bool is_block(std::size_t index) const {
        const Level::Node& node = level_.nodes[index];
        return node.kind == Level::Node::Kind::part &&
               structure_.parts[node.index].kind == Structure::Part::Kind::block;
    }

    [[nodiscard]] std::vector<std::size_t> crowded_blocks() const {
        boost::disjoint_sets_with_storage<> joined(level_.nodes.size());
        for (const auto& [ends, link] : level_.links) {
            if (is_block(ends.first) && is_block(ends.second)) {
                joined.union_set(ends.first, ends.second);
            }
        }
        std::vector<std::size_t> sizes(level_.nodes.size());
        for (std::size_t node = 0; node < sizes.size(); ++node) {
            ++sizes[joined.find_set(node)];
        }
        std::vector<std::size_t> blocks;
        for (std::size_t node = 0; node < sizes.size(); ++node) {
            if (sizes[joined.find_set(node)] > max_uncut_blocks) {
                blocks.push_back(node);
            }
        }
        return blocks;
    }

    // By node, the number of its stretch. A run of blocks that follow one another is broken only if it is too long, and
    // then into even lengths.
    [[nodiscard]] std::map<std::size_t, std::size_t> stretches(const std::vector<std::size_t>& blocks) const {
        std::map<std::size_t, std::size_t> stretch_of;
        std::size_t stretch = 0;
        std::size_t filled = 0;
        for (std::size_t first = 0, last = 1; first < blocks.size(); first = last++) {
            while (last < blocks.size() && level_.links.contains({blocks[last - 1], blocks[last]})) {
                ++last;
            }
            const std::size_t length = last - first;
            const std::size_t pieces = (length + max_stretch_blocks - 1) / max_stretch_blocks;
            if (filled + length > max_stretch_blocks) {
                ++stretch;
                filled = 0;
            }
            for (std::size_t i = 0; i < length; ++i) {
                stretch_of[blocks[first + i]] = stretch + i * pieces / length;
            }
            stretch += pieces - 1;
            filled += length;
        }
        return stretch_of;
    }

    std::size_t add_circle(Level::Node::Kind kind, std::size_t block) {
        level_.nodes.push_back({kind, level_.nodes[block].index});
        return level_.nodes.size() - 1;
    }

    void enter(std::size_t block, const Structure::Link* link) {
        if (!entries_.contains(block)) {
            entries_[block] = add_circle(Level::Node::Kind::entry, block);
        }
        const Structure::Link*& entering = level_.links[{entries_.at(block), block}];
        entering = entering == nullptr || link->is_main ? link : entering;
    }

    Level& level_;
    const Structure& structure_;
    std::map<std::size_t, std::size_t> entries_;  // by the node that they lead to
};

}  // namespace

void add_connectors(Level& level, const Structure& structure) {
    Cutter(level, structure).cut();
}

}  // namespace simrun::output
