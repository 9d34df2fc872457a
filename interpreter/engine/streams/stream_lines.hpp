// The lines of a data stream. A copy costs nothing, and a line is found, changed or inserted in logarithmic time.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::engine {

// A B-tree ordered by position. Copies share their nodes, and a change first copies the shared ones on its path.
class StreamLines {
public:
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] const std::string& at(std::size_t index) const;
    // Each line, and `line_end` after it.
    [[nodiscard]] std::string joined(std::string_view line_end) const;

    // `index` may be size().
    void insert(std::size_t index, std::string line);
    void replace(std::size_t index, std::string line);

private:
    struct Node;

    std::shared_ptr<Node> root_;  // null while there are no lines
};

using LineViews = std::vector<std::string_view>;

// The lines that `after` has in front of each line of `before`, and then those behind the last.
// Nothing if a line of `before` was changed or taken out.
std::optional<std::vector<LineViews>> added_lines(const LineViews& before, const LineViews& after);

}  // namespace simrun::engine
