#include "output/diagram/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <numeric>

#include "output/diagram/levels.hpp"
#include "output/html/listing.hpp"

namespace simrun::output {
namespace {

template <class Key, class Place>
const Place& placed(const std::map<Key, Place>& places, const Key& key) {
    if (!places.contains(key)) {
        throw LayoutError(
            "Graphviz's dot left something out, as it does when there is no disk space for its temporary file");
    }
    return places.at(key);
}

// Graphviz only reserves space for the figure.
std::string reserved_space(const Figure& figure) {
    const std::string_view shape = graphviz_shape(figure.shape);
    return fmt::format("shape={}, width={:.3f}, height={:.3f}",
                       shape == "diamond" || shape == "ellipse" ? shape : "box",
                       figure.reserved_width() / points_per_inch, figure.height / points_per_inch);
}

// Graphviz reverses the arrow that closes a loop, in the order in which it meets them. Starting where transactions and
// tokens enter keeps the flow going down.
std::vector<std::size_t> entrances_first(const Level& level) {
    std::vector<bool> is_led_to(level.nodes.size());
    for (const auto& [ends, link] : level.links) {
        is_led_to[ends.second] = true;
    }
    std::vector<std::size_t> order(level.nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_partition(order.begin(), order.end(), [&](std::size_t node) { return !is_led_to[node]; });
    return order;
}

}  // namespace

Drawing::Drawing(const Model& model, const Result* result, bool links_lines, LayoutEngine& engine, const Medium& medium)
    : medium_(medium), structure_(structure_of(model)), captions_(model, structure_, result, medium.is_live) {
    std::vector<Level> levels = levels_of(structure_);
    if (levels.front().nodes.size() > max_drawn_shapes) {
        throw LayoutError(fmt::format("a diagram can have at most {} shapes", max_drawn_shapes), true);
    }
    for (Level& level : levels) {
        add_connectors(level, structure_, medium.cutting);
        segments_[level.instance] = {};
    }
    for (const Level& level : levels) {
        add_figures(level, links_lines ? &model.vocabulary.sources : nullptr);
    }
    Layout layout = lay_out(request_for(levels), engine);
    if (find_rising_arcs(layout)) {
        layout = lay_out(request_for(levels), engine);
    }
    for (const Level& level : levels) {
        add_segments(level, layout);
    }
}

// One request for all levels, so that the limit on its time holds for the whole.
std::string Drawing::request_for(const std::vector<Level>& levels) const {
    std::string dot = fmt::format(
        "digraph model {{\ngraph [ranksep={}, nodesep={}, pack=28, packmode=array];\n"
        "node [label=\"\", fixedsize=true];\nedge [arrowsize=0.7];\n",
        medium_.row_gap, medium_.figure_gap);
    for (const Level& level : levels) {
        dot += request(level);
    }
    return dot + "}\n";
}

// An arc that goes up would have to loop around a transition's text, to reach the side of the bar that faces away.
bool Drawing::find_rising_arcs(const Layout& layout) {
    for (const auto& [ends, route] : layout.routes) {
        const auto [from, to] = ends;
        if ((figures_.at(from).is_bar() || figures_.at(to).is_bar()) &&
            placed(layout.centres, to).y < placed(layout.centres, from).y) {
            rising_.emplace(from, to);
        }
    }
    return !rising_.empty();
}

void Drawing::add_figures(const Level& level, const SourceMap* listed) {
    first_figure_[level.instance] = static_cast<int>(figures_.size());
    for (const Level::Node& node : level.nodes) {
        nodes_.push_back(node);
        Figure& figure = figures_.emplace_back(captions_.figure(node));
        if (node.is_connector()) {
            continue;
        }
        if (!node.is_part() && segments_.contains(node.index)) {
            figure.target = instance_anchor(node.index);
        } else if (listed != nullptr) {
            figure.target = line_anchor(*listed, captions_.statement(node).span);
        }
    }
}

std::string Drawing::request(const Level& level) const {
    const std::size_t first = first_figure_.at(level.instance);
    std::vector<std::size_t> columns(level.nodes.size());
    std::iota(columns.begin(), columns.end(), first);
    std::string arrows;
    for (const auto& [ends, link] : level.links) {
        const std::size_t from = first + ends.first;
        const std::size_t to = first + ends.second;
        if (link->is_main && level.nodes[ends.first].is_connector()) {
            columns[ends.first] = columns[ends.second];
        } else if (link->is_main) {
            columns[ends.second] = columns[ends.first];
        }
        const bool rises = rising_.contains({from, to});
        const auto port = [&](std::size_t end, bool is_top) {
            return !figures_[end].has_closed_sides() ? "" : is_top ? ":n" : ":s";
        };
        // A jump that had to start straight down would touch the block below.
        const bool leaves_freely = !link->is_main && !figures_[from].is_bar();
        arrows += fmt::format("{}{} -> {}{} [weight={}];\n", from, leaves_freely ? "" : port(from, rises), to,
                              port(to, !rises), link->is_main ? 20 : 1);
    }
    std::string text;
    for (const std::size_t node : entrances_first(level)) {
        text +=
            fmt::format("{} [group={}, {}];\n", first + node, columns[node], reserved_space(figures_[first + node]));
    }
    return text + arrows;
}

void Drawing::add_segments(const Level& level, const Layout& layout) {
    const int first = first_figure_.at(level.instance);

    boost::disjoint_sets_with_storage<> joined(level.nodes.size());
    for (const auto& [ends, link] : level.links) {
        joined.union_set(ends.first, ends.second);
    }
    std::map<std::size_t, std::vector<Segment::Spot>> spots;
    std::map<std::size_t, std::vector<Segment::Arrow>> arrows;
    std::vector<std::size_t> spot_of;
    for (std::size_t node = 0; node < level.nodes.size(); ++node) {
        std::vector<Segment::Spot>& piece = spots[joined.find_set(node)];
        spot_of.push_back(piece.size());
        piece.push_back({&figures_[first + node], placed(layout.centres, first + static_cast<int>(node))});
    }
    for (const auto& [ends, link] : level.links) {
        const auto [from, to] = ends;
        arrows[joined.find_set(from)].push_back(
            {spot_of[from], spot_of[to], placed(layout.routes, std::pair<int, int>(first + from, first + to)),
             captions_.label(level.nodes[from], level.nodes[to], *link), link->is_new_token});
    }
    for (std::size_t node = 0; node < level.nodes.size(); ++node) {
        if (const std::size_t piece = joined.find_set(node); spot_of[node] == 0) {
            segments_.at(level.instance).emplace_back(std::move(spots[piece]), std::move(arrows[piece]));
        }
    }
}

std::string instance_anchor(std::size_t instance) {
    return fmt::format("instance-{}", instance);
}

}  // namespace simrun::output
