// Folds a model into levels: one for the model itself and one for each instance. In a level, each instance is one box.
#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "output/diagram/structure.hpp"

namespace simrun::output {

// A larger diagram is unreadable, and Graphviz takes minutes for it. The limit is for all levels together.
inline constexpr std::size_t max_drawn_shapes = 2000;
inline constexpr std::size_t max_unfolded_instances = 100;
// A level with more instances of one component draws the first two and the last, and a pile for the others.
inline constexpr std::size_t max_instances_abreast = 12;

struct Level {
    struct Node {
        enum class Kind { part, outside_part, instance, pile, exit, entry };  // the last two are connectors

        Kind kind;
        std::size_t index;      // of a part or an instance: for a pile its first, for a connector where it leads
        std::size_t count = 1;  // of a pile's instances

        [[nodiscard]] bool is_part() const { return kind == Kind::part || kind == Kind::outside_part; }
        [[nodiscard]] bool is_connector() const { return kind == Kind::exit || kind == Kind::entry; }
    };
    using Ends = std::pair<std::size_t, std::size_t>;

    std::size_t instance = 0;
    std::vector<Node> nodes;
    std::map<Ends, const Structure::Link*> links;  // by the nodes at its ends
};

// The model's own level, and then as many instances as the limits allow, outer ones first.
std::vector<Level> levels_of(const Structure& structure);

// More connected blocks than this are too tall or too wide for a sheet.
inline constexpr std::size_t max_uncut_blocks = 30;

struct Cutting {
    std::size_t uncut_blocks = max_uncut_blocks;
    std::size_t stretch_blocks = 11;  // a column of them fits on a sheet below the page's summary
};

// Cuts a large block diagram into pieces that fit on paper. As in the textbooks, an arrow to another piece ends in a
// small numbered circle, and goes on from a circle with the same number.
void add_connectors(Level& level, const Structure& structure, Cutting cutting);

}  // namespace simrun::output
