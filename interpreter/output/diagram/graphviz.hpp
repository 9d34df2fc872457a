// Has Graphviz's dot program place a graph's nodes and route its edges. The drawing is left to the caller.
#pragma once

#include <chrono>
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

// The graph's nodes must be named by numbers, and have no labels. Throws LayoutError.
// The limit on time counts from `began`, so that several layouts can share it.
Layout lay_out(const std::string& dot, std::chrono::steady_clock::time_point began);

}  // namespace simrun::output
