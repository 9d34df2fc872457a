// The outlines that GPSS textbooks give to blocks, and those of places, transitions and instances.
#pragma once

#include <string>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::output {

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

// A plain box for a verb that has no shape of its own.
Shape shape_of(std::string_view verb);

// An SVG path around the origin.
std::string outline_path(const Shape& shape, double width, double height);

// The nearest of Graphviz's own shapes.
std::string_view graphviz_shape(const Shape& shape);

}  // namespace simrun::output
