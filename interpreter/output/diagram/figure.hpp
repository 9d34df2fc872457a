// One node of a diagram as it is drawn: a few lines of text in a shape, or beside a transition's bar.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/graph/block_info.hpp"

namespace simrun::output {

// The outline of a block, place, transition or instance.
struct Shape {
    enum class Body {
        box,
        arch,
        oval,
        diamond,
        rounded,
        widening,
        narrowing,
        connector,
        circle,
        rings,
        bar,
        frame,
        pile
    };

    Body body = Body::box;
    // An SVG path that hangs on the right side, drawn from the middle of that side. It stands for the entity.
    std::string_view badge = {};
};

inline constexpr double badge_width = 26;
inline constexpr double bar_width = 56;
inline constexpr double bar_height = 13;
inline constexpr double gap_beside_bar = 5;

Shape shape_of(BlockShape shape);

// An SVG path around the origin.
std::string outline_path(const Shape& shape, double width, double height);

// The nearest of Graphviz's own shapes.
std::string_view graphviz_shape(const Shape& shape);

struct Figure {
    struct Line {
        std::string text;
        std::string_view style = {};  // a class of the style sheet
        std::size_t room = 0;         // characters to allow for, where the text will change
    };

    Shape shape;
    std::vector<Line> lines = {};  // left of a bar
    std::vector<Line> aside = {};  // right of a bar
    std::string letter = {};       // in a bar
    std::string style = {};        // classes of the style sheet
    std::string tooltip = {};
    std::string id = {};
    std::string target = {};  // the id that a click leads to, if any
    double width = 0;
    double height = 0;

    // Adds the text in at most `most` lines of at most `length` characters.
    void add_wrapped(std::string_view text, std::size_t length, std::size_t most);
    void fit_to_text();

    // Space for a badge on both sides keeps the column straight.
    [[nodiscard]] double reserved_width() const { return width + (shape.badge.empty() ? 0 : 2 * badge_width); }
    // At its side, an arrow would end too early, at the space kept for a badge or for text.
    [[nodiscard]] bool has_closed_sides() const { return is_bar() || !shape.badge.empty(); }
    [[nodiscard]] bool is_bar() const { return shape.body == Shape::Body::bar; }

    [[nodiscard]] std::string svg(double x, double y) const;
};

inline constexpr double character_width = 6.7;  // of an 11-point monospaced font
inline constexpr double line_height = 14;

// Of one of `count` lines, from the middle of their figure.
double baseline(std::size_t index, std::size_t count);

}  // namespace simrun::output
