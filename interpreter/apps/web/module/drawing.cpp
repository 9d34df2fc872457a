// A model's diagram as geometry, for the page to draw and animate. page/watch/protocol.ts has the same shapes.
#include "output/diagram/drawing.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "apps/web/module/loaded_model.hpp"
#include "apps/web/module/requests.hpp"
#include "output/html/markup.hpp"

namespace simrun::apps {
namespace {

// Transactions rest to the left of their block, and pause below it.
constexpr Medium spacious_medium{.is_live = true, .row_gap = 0.4, .figure_gap = 0.7};
// A screen is wider than it is tall, so a long column of blocks may read better as short ones, side by side.
struct ShortColumns {
    Cutting cutting;
    std::size_t max_blocks;  // a larger model would gain nothing by it
};
constexpr std::array short_columns{ShortColumns{{.uncut_blocks = 9, .stretch_blocks = 7}, 200},
                                   ShortColumns{{.uncut_blocks = 6, .stretch_blocks = 4}, 20}};

Json point_json(Layout::Point point) {
    return {{"x", point.x}, {"y", point.y}};
}

Json lines_json(const Figure& figure) {
    Json lines = Json::array();
    const auto add = [&](const std::vector<Figure::Line>& column, double x, const char* anchor) {
        for (std::size_t i = 0; i < column.size(); ++i) {
            // Tokens have the middle of two lines.
            const double drop = column[i].style == "tokens" ? line_height / 2 : 0;
            if (!column[i].text.empty() || !column[i].style.empty()) {
                lines.push_back({{"text", column[i].text},
                                 {"style", column[i].style},
                                 {"x", x},
                                 {"y", baseline(i, column.size()) + drop},
                                 {"anchor", anchor}});
            }
        }
    };
    constexpr double beside_bar = bar_width / 2 + gap_beside_bar;
    if (figure.is_bar()) {
        add(figure.lines, -beside_bar, "end");
        add({{figure.letter, "letter"}}, 0, "middle");
        add(figure.aside, beside_bar, "start");
    } else {
        add(figure.lines, 0, "middle");
    }
    return lines;
}

Json arc_json(const Segment::Arrow& arrow) {
    constexpr std::size_t stride = 3;
    const std::vector<Layout::Point> points = arrow.track();
    Json track = Json::array();
    for (std::size_t i = 0; i + 1 < points.size(); i += stride) {
        track.push_back(point_json(points[i]));
    }
    track.push_back(point_json(points.back()));
    return {{"from", arrow.from},        {"to", arrow.to},
            {"way", arrow.way()},        {"head", arrow.head()},
            {"track", std::move(track)}, {"isDashed", arrow.is_dashed},
            {"label", arrow.label},      {"labelAnchor", point_json(arrow.label_anchor)}};
}

class Geometry {
public:
    Geometry(const Model& model, LayoutEngine& graphviz, const Medium& medium)
        : model_(model), drawing_(model, nullptr, false, graphviz, medium) {}

    [[nodiscard]] Json levels() const {
        Json levels = Json::array();
        for (const auto& [index, segments] : drawing_.levels()) {
            const Structure::Instance& instance = drawing_.structure().instances[index];
            Json pieces = Json::array();
            for (const Segment& each : segments) {
                pieces.push_back(segment(each));
            }
            levels.push_back({{"instance", index},
                              {"parent", instance.parent},
                              {"name", instance.name},
                              {"label", index == 0 ? "" : instance.statement->label},
                              {"segments", std::move(pieces)}});
        }
        return levels;
    }

private:
    [[nodiscard]] Json segment(const Segment& segment) const {
        Json figures = Json::array();
        std::ranges::transform(segment.spots(), std::back_inserter(figures),
                               [&](const Segment::Spot& spot) { return figure(*spot.figure, spot.centre); });
        Json arcs = Json::array();
        std::ranges::transform(segment.arrows(), std::back_inserter(arcs), arc_json);
        const Box& box = segment.bounds();
        return {{"bounds", {{"left", box.left}, {"top", box.top}, {"right", box.right}, {"bottom", box.bottom}}},
                {"figures", std::move(figures)},
                {"arcs", std::move(arcs)}};
    }

    [[nodiscard]] Json figure(const Figure& figure, Layout::Point centre) const {
        constexpr std::size_t max_statement_characters = 200;
        const Level::Node& node = drawing_.node_of(figure);
        const WrittenStatement& statement = drawing_.statement_of(figure);
        const bool is_box = !node.is_part() && !node.is_connector();
        const auto [first, last] = is_box ? parts_in(node) : std::pair(node.index, node.index + 1);
        const std::string text = (statement.label.empty() ? "" : statement.full_label + " ") +
                                 std::string(statement.verb) + " " + wording(model_, statement.operands);
        return {{"kind", kind_of(node)},
                {"isOutside", node.kind == Level::Node::Kind::outside_part},
                {"firstPart", first},
                {"endPart", last},
                {"opens", is_box && drawing_.levels().contains(node.index) ? Json(node.index) : Json()},
                {"statement", abridged(text, max_statement_characters)},
                {"place", place_json(statement.span, model_.vocabulary.sources)},
                {"centre", point_json(centre)},
                {"width", figure.width},
                {"height", figure.height},
                {"reservedWidth", figure.reserved_width()},
                {"outline", outline_path(figure.shape, figure.width, figure.height)},
                {"lines", lines_json(figure)}};
    }

    [[nodiscard]] const char* kind_of(const Level::Node& node) const {
        constexpr std::array parts{"block", "place", "transition"};
        constexpr std::array others{"", "", "instance", "pile", "exit", "entry"};
        return node.is_part() ? parts.at(static_cast<std::size_t>(drawing_.structure().parts[node.index].kind))
                              : others.at(static_cast<std::size_t>(node.kind));
    }

    // The stretch of a pile may take in parts that have figures of their own.
    [[nodiscard]] std::pair<std::size_t, std::size_t> parts_in(const Level::Node& box) const {
        const std::vector<Structure::Instance>& instances = drawing_.structure().instances;
        const Structure::Instance& first = instances[box.index];
        std::size_t last = first.last;
        std::size_t left = box.count - 1;
        for (const std::size_t sibling : instances[first.parent].children) {
            if (left > 0 && sibling > box.index && instances[sibling].component() == first.component()) {
                last = instances[sibling].last;
                --left;
            }
        }
        return {first.first, last};
    }

    const Model& model_;
    Drawing drawing_;
};

Json layouts_of(const Model& model, LayoutEngine& graphviz) {
    Json layouts = Json::array();
    if (model.blocks.empty() && model.net.places.empty()) {
        return layouts;
    }
    layouts.push_back(Geometry(model, graphviz, spacious_medium).levels());
    for (const auto& [cutting, max_blocks] : short_columns) {
        if (model.blocks.size() > cutting.uncut_blocks && model.blocks.size() <= max_blocks) {
            Medium medium = spacious_medium;
            medium.cutting = cutting;
            layouts.push_back(Geometry(model, graphviz, medium).levels());
        }
    }
    return layouts;
}

}  // namespace

void add_drawing(Requests& requests, const Language& language, LayoutEngine& graphviz) {
    requests["draw"] = [&language, &graphviz](const Json& input) -> Json {
        MessageList list;
        const LoadedModel model(language, input, list);
        if (!model.can_run()) {
            return {{"kind", "errors"}, {"messages", std::move(list.messages)}};
        }
        try {
            return {{"kind", "diagram"}, {"layouts", layouts_of(model.program, graphviz)}};
        } catch (const LayoutError& error) {
            if (!error.is_limit) {
                throw;
            }
            return {{"kind", "tooLarge"}, {"maxShapes", max_drawn_shapes}};
        }
    };
}

}  // namespace simrun::apps
