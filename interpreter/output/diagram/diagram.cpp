#include "output/diagram/diagram.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "output/diagram/captions.hpp"
#include "output/diagram/drawing.hpp"
#include "output/html/listing.hpp"
#include "output/html/markup.hpp"
#include "output/html/page_frame.hpp"
#include "source/text.hpp"

namespace simrun::output {
namespace {

// The default colours are for a file of its own, which has no page to give it colours.
constexpr std::string_view diagram_style = R"css(<style>
.diagram text { font: 11px 'DejaVu Sans Mono', Menlo, Consolas, monospace; text-anchor: middle;
                fill: var(--ink, #1c2330) }
.diagram path { stroke: var(--ink, #1c2330); fill: var(--card, #fff) }
.diagram .verb { font-weight: bold }
.diagram .count { fill: var(--soft, #566072) }
.diagram .left text { text-anchor: end }
.diagram .right text, .diagram .title { text-anchor: start }
.diagram .title { font-size: 14px; font-weight: bold }
.diagram .letter { font-weight: bold; fill: var(--card, #fff) }
.diagram .way { fill: none }
.diagram .head, .diagram .transition path { fill: var(--ink, #1c2330) }
.diagram .holds path { fill: var(--warm) }
.diagram .unused path, .diagram .dashed { stroke-dasharray: 3 3 }
.diagram .transition.unused path { fill: var(--card) }
.diagram .unused .letter, .diagram .holds .letter { fill: var(--ink) }
.diagram .outside { opacity: .7 }
.diagram :target { scroll-margin: 30vh }
.diagram .connector:target path { fill: var(--warm, #ffe9b8) }
</style>)css";

// With more than this, the page would open with too many levels showing.
constexpr std::size_t max_open_levels = 8;

std::string instance_title(const Model& model, const Structure::Instance& instance) {
    return abridged(instance.name + ": " + wording(model, instance.statement->operands), 120);
}

std::size_t undrawn_instances(const Drawing& drawing) {
    std::size_t count = 1;
    for (const Structure::Instance& instance : drawing.structure().instances) {
        count += instance.children.size();
    }
    return count - drawing.levels().size();
}

std::string undrawn_remark(const Drawing& drawing) {
    const std::size_t count = undrawn_instances(drawing);
    return count == 0 ? ""
                      : fmt::format("The insides of {} instances are drawn, and those of {} are not.",
                                    drawing.levels().size() - 1, count);
}

std::string view_box(const Box& bounds) {
    return fmt::format("viewBox='{} {} {} {}'", bounds.left, bounds.top, bounds.width(), bounds.height());
}

// ---- On a page

std::string level_for_page(const std::vector<Segment>& segments) {
    std::string text = "<div class='diagram'>";
    for (const Segment& segment : segments) {
        text += fmt::format("<div class='segment' style='--width:{}px'>", segment.bounds().width());
        for (const Box& band : segment.bands()) {
            text += fmt::format("<svg {} preserveAspectRatio='none'>\n{}</svg>", view_box(band), segment.svg(band));
        }
        text += "</div>\n";
    }
    return text + "</div>\n";
}

std::string folded_levels(const Model& model, const Drawing& drawing, std::size_t instance) {
    std::string text = level_for_page(drawing.levels().at(instance));
    for (const std::size_t child : drawing.structure().instances[instance].children) {
        if (drawing.levels().contains(child)) {
            const Structure::Instance& inner = drawing.structure().instances[child];
            const SourceMap& sources = model.vocabulary.sources;
            text += fmt::format("<details id='{}'{}><summary>{} <a href='#{}'>line {}</a></summary>{}</details>\n",
                                instance_anchor(child), drawing.levels().size() <= max_open_levels ? " open" : "",
                                escaped(instance_title(model, inner)), line_anchor(sources, inner.statement->span),
                                sources.position(inner.statement->span).line, folded_levels(model, drawing, child));
        }
    }
    return text;
}

// ---- In a file of its own

// Sets segments in rows, as words are set in lines.
class Poster {
public:
    void add_title(const std::string& id, const std::string& title) {
        end_row();
        text_ += fmt::format("<text class='title' id='{}' x='{}' y='{}'>{}</text>\n", id, gap, bottom_ + 2 * gap,
                             escaped(title));
        width_ = std::max(width_, 2 * gap + 1.3 * character_width * count_characters(title));
        bottom_ += 2 * gap;
        end_row();
    }

    void add(const Segment& segment) {
        const Box& bounds = segment.bounds();
        if (left_ > 0 && left_ + bounds.width() > row_width) {
            end_row();
        }
        text_ += fmt::format("<g transform='translate({} {})'>\n{}</g>\n", left_ + gap - bounds.left,
                             top_ + gap - bounds.top, segment.svg(bounds));
        left_ += gap + bounds.width();
        width_ = std::max(width_, left_ + gap);
        bottom_ = std::max(bottom_, top_ + gap + bounds.height());
    }

    [[nodiscard]] std::string svg() const {
        return fmt::format(
            "<svg xmlns='http://www.w3.org/2000/svg' class='diagram' viewBox='0 0 {0:.0f} {1:.0f}' width='{0:.0f}' "
            "height='{1:.0f}'>{2}\n<rect width='100%' height='100%' fill='#fff'/>\n{3}</svg>\n",
            width_, bottom_ + gap, diagram_style, text_);
    }

private:
    static constexpr double gap = 16;
    static constexpr double row_width = 1100;

    void end_row() {
        left_ = 0;
        top_ = bottom_;
    }

    std::string text_;
    double left_ = 0;
    double top_ = 0;
    double bottom_ = 0;
    double width_ = gap;
};

// ---- For Graphviz

std::string dot_text(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        safe += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    return safe;
}

class DotWriter {
public:
    explicit DotWriter(const Model& model) : structure_(structure_of(model)), captions_(model, structure_, nullptr) {}

    std::string write() {
        text_ =
            "digraph model {\n  graph [fontname=monospace, fontsize=11, ranksep=0.33, nodesep=0.3, pack=28, "
            "packmode=\"array_it4\"];\n"
            "  node [fontname=monospace, fontsize=11];\n  edge [fontname=monospace, fontsize=11, arrowsize=0.7];\n";
        add_parts(structure_.instances.front(), "  ");
        for (const auto& [ends, link] : structure_.links) {
            text_ += fmt::format("  {} -> {} [weight={}{}{}];\n", name(ends.first), name(ends.second),
                                 link.is_main ? 20 : 1, link.label.empty() ? "" : ", label=\" " + link.label + "\"",
                                 link.is_new_token ? ", style=dashed" : "");
        }
        return text_ + "}\n";
    }

private:
    // A block's number, or that of a place or a transition after a letter.
    [[nodiscard]] std::string name(std::size_t index) const {
        using enum WrittenStatement::Kind;
        const Structure::Part& part = structure_.parts[index];
        return (part.kind == place ? "p" : part.kind == transition ? "t" : "") + std::to_string(part.row + 1);
    }

    void add_parts(const Structure::Instance& instance, const std::string& indent) {
        auto child = instance.children.begin();
        for (std::size_t part = instance.first; part < instance.last;) {
            if (child == instance.children.end() || part < structure_.instances[*child].first) {
                text_ += fmt::format("{}{} [{}];\n", indent, name(part), attributes(part));
                ++part;
                continue;
            }
            const Structure::Instance& inner = structure_.instances[*child];
            text_ += fmt::format("{0}subgraph cluster_{1} {{\n{0}  label=\"{2}: {3}\"; labeljust=l;\n", indent,
                                 *child++, dot_text(inner.name), dot_text(inner.component()));
            add_parts(inner, indent + "  ");
            text_ += indent + "}\n";
            part = inner.last;
        }
    }

    std::string attributes(std::size_t part) {
        const Figure figure = captions_.figure({Level::Node::Kind::part, part});
        std::vector<std::string> lines;
        for (const Figure::Line& line : figure.lines) {
            if (line.style != "count") {
                lines.push_back(dot_text(line.text));
            }
        }
        const std::string label = fmt::to_string(fmt::join(lines, "\\n"));
        if (figure.is_bar()) {
            return fmt::format(
                R"(shape=box, style=filled, fillcolor=black, fontcolor=white, height=0.2, label="{} {}")",
                figure.letter, label);
        }
        if (structure_.parts[part].kind == Structure::Part::Kind::place) {
            return fmt::format(R"(shape={}, margin=0, label="{}")",
                               figure.shape.body == Shape::Body::rings ? "doublecircle" : "circle", label);
        }
        column_ = structure_.links.contains({last_block_, part}) ? column_ : structure_.parts[part].row + 1;
        last_block_ = part;
        return fmt::format(R"(group={}, shape={}, label="{}")", column_, graphviz_shape(figure.shape), label);
    }

    Structure structure_;
    Captions captions_;
    std::string text_;
    std::size_t last_block_ = 0;
    std::size_t column_ = 1;  // the first of the blocks that follow one another
};

}  // namespace

std::string diagram_as_svg(const Model& model, LayoutEngine& engine) {
    const Drawing drawing(model, nullptr, false, engine);
    Poster poster;
    for (const auto& [instance, segments] : drawing.levels()) {
        if (instance != 0) {
            poster.add_title(instance_anchor(instance), instance_title(model, drawing.structure().instances[instance]));
        }
        for (const Segment& segment : segments) {
            poster.add(segment);
        }
    }
    if (undrawn_instances(drawing) > 0) {
        poster.add_title("undrawn", undrawn_remark(drawing));
    }
    return poster.svg();
}

std::string diagram_for_page(const Model& model, const Result* result, LayoutEngine& engine) {
    if (model.blocks.empty() && model.net.places.empty()) {
        return "";
    }
    try {
        const Drawing drawing(model, result, true, engine);
        return fmt::format("{}{}{}{}", diagram_style, drawing.levels().size() > 1 ? folding_buttons : "",
                           folded_levels(model, drawing, 0),
                           undrawn_instances(drawing) > 0 ? remark(undrawn_remark(drawing)) : "");
    } catch (const LayoutError& error) {
        return remark(fmt::format("There is no diagram: {}.", error.what()));
    }
}

std::string diagram_as_dot(const Model& model) {
    return DotWriter(model).write();
}

}  // namespace simrun::output
