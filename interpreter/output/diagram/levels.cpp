#include "output/diagram/levels.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace simrun::output {
namespace {

using NodeKind = Level::Node::Kind;

class LevelMaker {
public:
    LevelMaker(const Structure& structure, std::size_t instance)
        : structure_(structure), own_(structure.instances[instance]), node_of_(own_.last - own_.first) {
        level_.instance = instance;
    }

    Level make() {
        add_nodes();
        add_links();
        if (!piles_.empty()) {
            // What only joins the instances of a pile goes into it: first places, and then what lies between those.
            absorb([&](std::size_t node, const std::set<std::size_t>& neighbours) {
                return structure_.parts[level_.nodes[node].index].kind == Structure::Part::Kind::place &&
                       std::ranges::none_of(neighbours,
                                            [&](std::size_t other) { return is(other, NodeKind::instance); });
            });
            absorb(
                [](std::size_t /*node*/, const std::set<std::size_t>& neighbours) { return neighbours.size() == 1; });
        }
        return std::move(level_);
    }

private:
    [[nodiscard]] bool is(std::size_t node, NodeKind kind) const { return level_.nodes[node].kind == kind; }

    std::size_t add_node(Level::Node node) {
        level_.nodes.push_back(node);
        return level_.nodes.size() - 1;
    }

    void add_nodes() {
        for (const std::size_t child : own_.children) {
            by_component_[structure_.instances[child].component()].push_back(child);
        }
        auto child = own_.children.begin();
        for (std::size_t part = own_.first; part < own_.last;) {
            const bool is_own = structure_.parts[part].instance == level_.instance;
            const std::size_t node = is_own ? add_node({NodeKind::part, part}) : add_instance(*child);
            const std::size_t last = is_own ? part + 1 : structure_.instances[*child++].last;
            for (; part < last; ++part) {
                node_of_[part - own_.first] = node;
            }
        }
    }

    std::size_t add_instance(std::size_t instance) {
        const std::string& component = structure_.instances[instance].component();
        const std::vector<std::size_t>& alike = by_component_.at(component);
        if (alike.size() <= max_instances_abreast || instance <= alike[1] || instance == alike.back()) {
            return add_node({NodeKind::instance, instance});
        }
        if (instance == alike[2]) {
            piles_[component] = add_node({NodeKind::pile, instance, alike.size() - 3});
        }
        return piles_.at(component);
    }

    std::size_t node_for(std::size_t part) {
        if (own_.holds(part)) {
            return node_of_[part - own_.first];
        }
        const auto [found, is_new] = outside_.emplace(part, level_.nodes.size());
        return is_new ? add_node({NodeKind::outside_part, part}) : found->second;
    }

    void add_links() {
        for (const auto& [ends, link] : structure_.links) {
            if (own_.holds(ends.first) || own_.holds(ends.second)) {
                const std::size_t from = node_for(ends.first);
                const std::size_t to = node_for(ends.second);
                if (from != to || is(from, NodeKind::part)) {
                    level_.links.emplace(Level::Ends{from, to}, &link);
                }
            }
        }
    }

    // Moves into a pile each part next to it that passes the test.
    template <class Test>
    void absorb(Test belongs) {
        std::vector<std::set<std::size_t>> neighbours(level_.nodes.size());
        for (const auto& [ends, link] : level_.links) {
            neighbours[ends.first].insert(ends.second);
            neighbours[ends.second].insert(ends.first);
        }
        std::map<std::size_t, std::size_t> absorbed;
        for (std::size_t node = 0; node < neighbours.size(); ++node) {
            const auto pile =
                std::ranges::find_if(neighbours[node], [&](std::size_t other) { return is(other, NodeKind::pile); });
            if (is(node, NodeKind::part) && pile != neighbours[node].end() && belongs(node, neighbours[node])) {
                absorbed[node] = *pile;
            }
        }
        remove(absorbed);
    }

    void remove(const std::map<std::size_t, std::size_t>& absorbed) {
        const Level old = std::exchange(level_, Level{level_.instance, {}, {}});
        std::vector<std::size_t> renumbered(old.nodes.size());
        for (std::size_t node = 0; node < old.nodes.size(); ++node) {
            renumbered[node] = absorbed.contains(node) ? 0 : add_node(old.nodes[node]);
        }
        for (const auto& [node, pile] : absorbed) {
            renumbered[node] = renumbered[pile];
        }
        for (const auto& [ends, link] : old.links) {
            if (renumbered[ends.first] != renumbered[ends.second] || ends.first == ends.second) {
                level_.links.emplace(Level::Ends{renumbered[ends.first], renumbered[ends.second]}, link);
            }
        }
    }

    const Structure& structure_;
    const Structure::Instance& own_;
    Level level_;
    std::vector<std::size_t> node_of_;  // by part, from its first
    std::map<std::size_t, std::size_t> outside_;
    std::map<std::string, std::vector<std::size_t>> by_component_;
    std::map<std::string, std::size_t> piles_;
};

std::vector<std::size_t> boxed_instances(const Level& level) {
    std::vector<std::size_t> instances;
    for (const Level::Node& node : level.nodes) {
        if (node.kind == NodeKind::instance) {
            instances.push_back(node.index);
        }
    }
    return instances;
}

class Cutter {
public:
    Cutter(Level& level, const Structure& structure, Cutting cutting)
        : level_(level), structure_(structure), cutting_(cutting) {}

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
            if (sizes[joined.find_set(node)] > cutting_.uncut_blocks) {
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
            const std::size_t pieces = (length + cutting_.stretch_blocks - 1) / cutting_.stretch_blocks;
            if (filled + length > cutting_.stretch_blocks) {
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
    Cutting cutting_;
    std::map<std::size_t, std::size_t> entries_;  // by the node that they lead to
};

}  // namespace

std::vector<Level> levels_of(const Structure& structure) {
    std::vector<Level> levels{LevelMaker(structure, 0).make()};
    std::size_t shapes = levels.front().nodes.size();
    std::set<std::size_t> tried;
    const auto unfold = [&](const std::vector<std::size_t>& instances) {
        for (const std::size_t instance : instances) {
            if (tried.size() < max_unfolded_instances && tried.insert(instance).second) {
                Level level = LevelMaker(structure, instance).make();
                if (shapes + level.nodes.size() <= max_drawn_shapes) {
                    shapes += level.nodes.size();
                    levels.push_back(std::move(level));
                }
            }
        }
    };
    // Those that have a box come before those in a pile, so that every box can open.
    for (std::size_t boxes_done = 0, piles_done = 0; piles_done < levels.size();) {
        unfold(boxes_done < levels.size() ? boxed_instances(levels[boxes_done++])
                                          : structure.instances[levels[piles_done++].instance].children);
    }
    return levels;
}

void add_connectors(Level& level, const Structure& structure, Cutting cutting) {
    Cutter(level, structure, cutting).cut();
}

}  // namespace simrun::output
