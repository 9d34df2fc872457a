#include "output/diagram/graphviz.hpp"

#include <sstream>

namespace simrun::output {
namespace {

Layout::Point read_point(std::istream& words, double height) {
    Layout::Point inches;
    words >> inches.x >> inches.y;
    return {inches.x * points_per_inch, height - inches.y * points_per_inch};
}

// edge tail head n x1 y1 ... xn yn style colour
void read_route(std::istream& words, Layout& layout) {
    std::pair<int, int> ends;
    int count = 0;
    words >> ends.first >> ends.second >> count;
    Layout::Route& route = layout.routes[ends];
    while (count-- > 0 && words) {
        route.push_back(read_point(words, layout.size.y));
    }
}

}  // namespace

Layout lay_out(const std::string& dot, LayoutEngine& engine) {
    Layout layout;
    std::istringstream lines(engine.plain_layout(dot));
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string kind;
        words >> kind;
        if (double scale = 0; kind == "graph" && words >> scale >> layout.size.x >> layout.size.y) {
            layout.size = {layout.size.x * points_per_inch, layout.size.y * points_per_inch};
        } else if (int node = 0; kind == "node" && words >> node) {
            layout.centres[node] = read_point(words, layout.size.y);
        } else if (kind == "edge") {
            read_route(words, layout);
        }
    }
    return layout;
}

}  // namespace simrun::output
