// What was added to a list of lines.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::engine {

using LineViews = std::vector<std::string_view>;

// The lines that `after` has in front of each line of `before`, and then those behind the last.
// Nothing if a line of `before` was changed or taken out.
std::optional<std::vector<LineViews>> added_lines(const LineViews& before, const LineViews& after);

}  // namespace simrun::engine
