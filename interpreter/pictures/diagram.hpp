// A model's block diagram.
#pragma once

#include <string>

#include "compile/translator.hpp"
#include "report/result.hpp"

namespace simrun {

// Beyond this nobody reads a diagram, and Graphviz takes minutes.
inline constexpr BlockNumber max_drawn_blocks = 2000;

// For Graphviz, in its own shapes.
std::string diagram_as_dot(const Translation& translation);

// A file of its own. Throws LayoutError.
std::string diagram_as_svg(const Translation& translation);

// For the page: each block links to its line, and shows its counts if there is a `result`. Throws LayoutError.
std::string diagram_for_page(const Translation& translation, const Result* result);

// The id of a line in the page's listing.
std::string line_anchor(FileId file, std::size_t line);

}  // namespace simrun
