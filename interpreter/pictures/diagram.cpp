#include "pictures/diagram.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "pictures/graphviz.hpp"
#include "pictures/markup.hpp"
#include "pictures/shapes.hpp"
#include "trace/places.hpp"

namespace simrun {
namespace {

constexpr std::size_t max_figure_characters = 44;
constexpr double character_width = 6.7;  // of an 11-point monospaced font

// The fallbacks are for a file of its own, which has no page to give it colours.
constexpr std::string_view diagram_style =
    "<style>.diagram text{font:11px 'DejaVu Sans Mono',Menlo,Consolas,monospace;text-anchor:middle;"
    "fill:var(--ink,#1c2330)}.diagram .verb{font-weight:bold}.diagram .count{fill:var(--soft,#566072)}"
    ".diagram path{stroke:var(--ink,#1c2330);fill:var(--card,#fff)}.diagram .holds path{fill:var(--warm)}"
    ".diagram .unused path{stroke-dasharray:3 3}.diagram .way{fill:none}"
    ".diagram marker path{fill:var(--ink,#1c2330)}</style>"
    "<marker id='arrow' markerWidth='9' markerHeight='8' refX='1' refY='4' orient='auto'>"
    "<path d='M1 1l7 3l-7 3z'/></marker>\n";

// One block as it is drawn: three lines of text in a shape.
struct Figure {
    Shape shape;
    std::string heading;
    std::string operands;
    std::string counts;
    double width = 0;
    double height = 0;
};

void fit_to_text(Figure& figure) {
    const double middle = character_width * characters_in(figure.operands);
    const double outer = character_width * std::max(characters_in(figure.heading), characters_in(figure.counts));
    const auto size = [&](double width, double height) {
        figure.width = std::ceil(std::max(width, 130.0));
        figure.height = height;
    };
    switch (figure.shape.body) {
    case Shape::Body::diamond:
        return size(std::max(middle * 1.2, outer * 1.85) + 16, 88);
    case Shape::Body::oval:
    case Shape::Body::arch:
        return size(std::max(middle, outer * 1.3) + 16, 64);
    case Shape::Body::box:
        return size(std::max(middle, outer) + 16, 50);
    default:
        return size(std::max(middle, outer) + 36, 50);
    }
}

std::string dot_text(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        safe += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    return safe;
}

class Diagram {
public:
    Diagram(const Translation& translation, const Result* result) : model_(translation.model), result_(result) {
        for (BlockNumber block = 0; block <= model_.block_count(); ++block) {
            add_ways(block, translation.flow.from(block));
        }
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            figures_.push_back(figure_of(block));
        }
    }

    // Without text, it only asks for room for the figures that svg() draws.
    [[nodiscard]] std::string dot(bool with_text) const {
        std::string text =
            "digraph model {\n  graph [ranksep=0.33, nodesep=0.3, pack=28, packmode=\"array_it4\"];\n"
            "  node [fontname=monospace, fontsize=11];\n  edge [arrowsize=0.7];\n";
        BlockNumber column = 1;
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            column = ways_.contains({block - 1, block}) ? column : block;
            text += fmt::format("  {} [group={}, {}];\n", block, column, attributes(figures_[block - 1], with_text));
        }
        for (const auto& [from, to] : ways_) {
            // At the side, an arrow would stop short, at the room kept for a badge.
            const auto port = [&](BlockNumber block) { return !with_text && !figures_[block - 1].shape.badge.empty(); };
            text += fmt::format("  {}{} -> {}{} [weight={}];\n", from, port(from) ? ":s" : "", to, port(to) ? ":n" : "",
                                to == from + 1 ? 20 : 1);
        }
        return text + "}\n";
    }

    [[nodiscard]] std::string svg(bool linked) const {
        if (model_.block_count() > max_drawn_blocks) {
            throw LayoutError(fmt::format("a diagram can have at most {} blocks", max_drawn_blocks), true);
        }
        const Layout layout = lay_out(dot(false));
        if (layout.centres.size() != figures_.size()) {
            throw LayoutError("Graphviz's dot did not place every block");
        }
        // It may shrink to fit, but not until it is unreadable. A large one is scrolled in a frame.
        constexpr double page_width = 1120;
        const double least_width = layout.size.x * 0.7;
        std::string text = fmt::format(
            "<svg xmlns='http://www.w3.org/2000/svg' class='diagram{4}' viewBox='-8 -8 {0:.0f} {1:.0f}' "
            "width='{0:.0f}' "
            "height='{1:.0f}' style='min-width:{2:.0f}px'>{3}",
            layout.size.x + 16, layout.size.y + 16, least_width, diagram_style,
            least_width > page_width ? " large" : "");
        for (const auto& [ends, route] : layout.routes) {
            text += drawn_way(route, share(ends.first, ends.second));
        }
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            text += drawn_block(block, layout.centres.at(block), linked);
        }
        return text + "</svg>\n";
    }

private:
    void add_ways(BlockNumber from, const FlowGraph::Node& node) {
        if (from != no_block && node.falls_through) {
            add_way(from, from + 1);
        }
        for (const FlowGraph::Path& path : node.paths) {
            add_way(from, path.to);
        }
    }

    void add_way(BlockNumber from, BlockNumber to) {
        if (to == no_block) {
            computing_.insert(from);
        } else if (from == no_block) {
            ++ways_in_[to];
        } else if (to <= model_.block_count() && ways_.emplace(from, to).second) {
            ++ways_in_[to];
            ++ways_out_[from];
        }
    }

    // The share that took one branch of a decision, where the entry counts can tell: it is the only way into its block.
    [[nodiscard]] std::string share(BlockNumber from, BlockNumber to) const {
        const bool is_decision = figures_[from - 1].shape.body == Shape::Body::diamond && ways_out_.at(from) > 1;
        if (result_ == nullptr || !is_decision || !computing_.empty() || ways_in_.at(to) > 1) {
            return "";
        }
        const BlockRow& decision = result_->blocks[from - 1];
        const Count left = decision.entries - decision.current;
        const Count arrived = result_->blocks[to - 1].entries;
        // RESET counts those already in a block as entries, which can make more arrive than left.
        return left == 0 || arrived > left ? "" : fmt::format("{:.1f}%", 100.0 * arrived / left);
    }

    [[nodiscard]] Figure figure_of(BlockNumber block) const {
        const std::string verb(model_.block(block).verb);
        const BlockPlace place = place_of(model_, block);
        const std::string label = place.label.empty() ? "" : place.label + ": ";
        const std::size_t blank = place.statement.find(' ', label.empty() ? 0 : place.label.size() + 1);
        const std::string operands = blank == std::string::npos ? "" : place.statement.substr(blank + 1);
        Figure figure{shape_of(verb), abridged(label, max_figure_characters / 2) + verb,
                      abridged(operands, max_figure_characters) + (computing_.contains(block) ? " → ?" : ""),
                      fmt::format("#{}", block)};
        if (result_ != nullptr) {
            const BlockRow& row = result_->blocks[block - 1];
            figure.counts = fmt::format("{} in", row.entries);
            figure.counts += row.current == 0 ? "" : fmt::format(", {} here", row.current);
        }
        fit_to_text(figure);
        return figure;
    }

    static std::string attributes(const Figure& figure, bool with_text) {
        if (with_text) {
            return fmt::format(R"(shape={}, label="{}\n{}")", graphviz_shape(figure.shape), dot_text(figure.heading),
                               dot_text(figure.operands));
        }
        const bool is_pointed = figure.shape.body == Shape::Body::diamond || figure.shape.body == Shape::Body::oval;
        // Room for a badge on both sides keeps the column straight.
        const double width = figure.width + (figure.shape.badge.empty() ? 0 : 2 * badge_width);
        return fmt::format(R"(shape={}, label="", fixedsize=true, width={:.3f}, height={:.3f})",
                           is_pointed ? graphviz_shape(figure.shape) : "box", width / points_per_inch,
                           figure.height / points_per_inch);
    }

    static std::string drawn_way(const Layout::Route& route, const std::string& share) {
        std::string text = "<path class='way' marker-end='url(#arrow)' d='";
        for (std::size_t i = 0; i < route.size(); ++i) {
            text += fmt::format("{}{:.1f} {:.1f}", "MC "[std::min<std::size_t>(i, 2)], route[i].x, route[i].y);
        }
        text += "'/>\n";
        if (!share.empty() && route.size() > 3) {
            const double drift = route[3].x - route[0].x;
            const Layout::Point offset =
                std::abs(drift) > 10 ? Layout::Point{std::copysign(44, drift), 2} : Layout::Point{-25, 13};
            text += fmt::format("<text class='count' x='{:.0f}' y='{:.0f}'>{}</text>\n", route[0].x + offset.x,
                                route[0].y + offset.y, share);
        }
        return text;
    }

    [[nodiscard]] std::string drawn_block(BlockNumber block, Layout::Point centre, bool linked) const {
        const Figure& figure = figures_[block - 1];
        const BlockPlace place = place_of(model_, block);
        const BlockRow* row = result_ == nullptr ? nullptr : &result_->blocks[block - 1];
        const char* state = row == nullptr ? "" : row->current > 0 ? " holds" : row->entries == 0 ? " unused" : "";
        const int spacing = figure.operands.empty() ? 8 : 14;
        const std::string text = fmt::format(
            "<g class='block{}' transform='translate({:.1f} {:.1f})'><title>Block {}, line {}: {}</title><path d='{}'/>"
            "<text class='verb' y='{}'>{}</text><text y='4'>{}</text><text class='count' y='{}'>{}</text></g>",
            state, centre.x, centre.y, block, escaped(place.short_position), escaped(place.statement),
            outline_path(figure.shape, figure.width, figure.height), 4 - spacing, escaped(figure.heading),
            escaped(figure.operands), 4 + spacing, figure.counts);
        return linked
                   ? fmt::format("<a href='#{}'>{}</a>\n", line_anchor(model_.block(block).span.file, place.line), text)
                   : text + "\n";
    }

    const Model& model_;
    const Result* result_;
    std::vector<Figure> figures_;
    std::set<std::pair<BlockNumber, BlockNumber>> ways_;
    std::map<BlockNumber, int> ways_in_;
    std::map<BlockNumber, int> ways_out_;
    std::set<BlockNumber> computing_;  // those whose destination only the run knows
};

}  // namespace

std::string diagram_as_dot(const Translation& translation) {
    return Diagram(translation, nullptr).dot(true);
}

std::string diagram_as_svg(const Translation& translation) {
    return Diagram(translation, nullptr).svg(false);
}

std::string diagram_for_page(const Translation& translation, const Result* result) {
    return Diagram(translation, result).svg(true);
}

std::string line_anchor(FileId file, std::size_t line) {
    return fmt::format("line-{}-{}", file, line);
}

}  // namespace simrun
