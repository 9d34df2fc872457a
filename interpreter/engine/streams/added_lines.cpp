#include "engine/streams/added_lines.hpp"

#include <algorithm>
#include <cstddef>

namespace simrun::engine {

std::optional<std::vector<LineViews>> added_lines(const LineViews& before, const LineViews& after) {
    if (after.size() < before.size()) {
        return std::nullopt;
    }
    std::vector<LineViews> added(before.size() + 1);
    // Lines most often go in front, and a heading among them must not be taken for the old one.
    const auto old_part = after.end() - static_cast<std::ptrdiff_t>(before.size());
    if (std::equal(before.begin(), before.end(), old_part)) {
        added.front().assign(after.begin(), old_part);
        return added;
    }
    std::size_t kept = 0;
    for (const std::string_view line : after) {
        if (kept < before.size() && line == before[kept]) {
            ++kept;
        } else {
            added[kept].push_back(line);
        }
    }
    return kept == before.size() ? std::optional(added) : std::nullopt;
}

}  // namespace simrun::engine
