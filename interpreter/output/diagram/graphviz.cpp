#include "output/diagram/graphviz.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <sstream>
#include <system_error>

#include "system/child_process.hpp"

namespace simrun::output {
namespace {

// A tangle of jumps can keep dot busy for hours.
constexpr std::chrono::seconds max_layout_time{30};

std::string run_dot(const std::string& dot, std::chrono::steady_clock::time_point began) {
    const auto left =
        std::chrono::ceil<std::chrono::seconds>(began + max_layout_time - std::chrono::steady_clock::now());
    try {
        ChildResult result = run_child({"dot", "-Tplain"}, dot, std::max(left, std::chrono::seconds(1)));
        switch (result.ending) {
        case ChildResult::Ending::succeeded:
            return std::move(result.output);
        case ChildResult::Ending::not_started:
            throw LayoutError("cannot run the program dot; install Graphviz");
        case ChildResult::Ending::too_slow:
            throw LayoutError(fmt::format("Graphviz found no layout in {} seconds", max_layout_time.count()), true);
        default:
            throw LayoutError("Graphviz's dot failed");
        }
    } catch (const std::system_error& error) {
        throw LayoutError("cannot write a temporary file for Graphviz: " + error.code().message());
    }
}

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

Layout lay_out(const std::string& dot, std::chrono::steady_clock::time_point began) {
    Layout layout;
    std::istringstream lines(run_dot(dot, began));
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
