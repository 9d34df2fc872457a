// Has Graphviz place a graph's nodes and route its edges. The drawing is left to the caller.
#pragma once

#include <map>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "namespaces.hpp"

namespace simrun::output {

inline constexpr double points_per_inch = 72;

// In points, with y growing downwards as in SVG.
struct Layout {
    struct Point {
        double x = 0;
        double y = 0;
    };
    using Route = std::vector<Point>;  // a start, then three points for each Bézier curve

    Point size;
    std::map<int, Point> centres;
    std::map<std::pair<int, int>, Route> routes;
};

class LayoutError : public std::runtime_error {
public:
    explicit LayoutError(const std::string& message, bool limit = false)
        : std::runtime_error(message), is_limit(limit) {}

    bool is_limit;
};

// Graphviz, as the application provides it: the program dot, or Viz.js in a browser.
class LayoutEngine {
public:
    virtual ~LayoutEngine() = default;

    // Takes a graph in the DOT language, and gives it laid out in Graphviz's format "plain". Throws LayoutError.
    virtual std::string plain_layout(const std::string& dot) = 0;
};

// The graph's nodes must be named by numbers, and have no labels. Throws LayoutError.
Layout lay_out(const std::string& dot, LayoutEngine& engine);

}  // namespace simrun::output
