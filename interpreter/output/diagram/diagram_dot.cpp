#include <fmt/format.h>

#include "output/diagram/captions.hpp"
#include "output/diagram/diagram.hpp"

namespace simrun::output {
namespace {

std::string dot_text(std::string_view text) {
    std::string safe;
    for (const char c : text) {
        safe += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    return safe;
}

class DotWriter {
public:
    explicit DotWriter(const Translation& translation)
        : structure_(structure_of(translation)), captions_(translation, structure_, nullptr) {}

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
        using enum Structure::Part::Kind;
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

std::string diagram_as_dot(const Translation& translation) {
    return DotWriter(translation).write();
}

}  // namespace simrun::output
