#include "engine/streams/stream_lines.hpp"

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

namespace simrun::engine {

// A leaf has only lines, and any other node only children.
struct StreamLines::Node {
    static constexpr std::size_t most_parts = 64;

    std::size_t size = 0;  // all the lines in it and below it
    std::vector<std::string> lines;
    std::vector<std::shared_ptr<Node>> children;

    static Node& unshared(std::shared_ptr<Node>& node) {
        if (node.use_count() > 1) {
            node = std::make_shared<Node>(*node);
        }
        return *node;
    }

    template <class Part>
    static std::vector<Part> take_second_half(std::vector<Part>& parts) {
        const auto middle = parts.begin() + std::ssize(parts) / 2;
        std::vector<Part> half(std::make_move_iterator(middle), std::make_move_iterator(parts.end()));
        parts.erase(middle, parts.end());
        parts.shrink_to_fit();
        return half;
    }

    // The child that holds the line, in which `index` then counts. The place after the last line is the last child's.
    std::size_t child_with(std::size_t& index) const {
        if (index == size) {
            index = children.back()->size;
            return children.size() - 1;
        }
        std::size_t child = 0;
        for (; index >= children[child]->size; ++child) {
            index -= children[child]->size;
        }
        return child;
    }

    std::shared_ptr<Node> split() {
        auto half = std::make_shared<Node>(Node{0, take_second_half(lines), take_second_half(children)});
        half->size = half->lines.size();
        for (const std::shared_ptr<Node>& child : half->children) {
            half->size += child->size;
        }
        size -= half->size;
        return half;
    }

    // Returns the node that is to follow this one, if this had to be split.
    std::shared_ptr<Node> insert(std::size_t index, std::string&& line) {
        if (children.empty()) {
            lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(index), std::move(line));
        } else {
            const std::size_t child = child_with(index);
            if (std::shared_ptr<Node> next = unshared(children[child]).insert(index, std::move(line))) {
                children.insert(children.begin() + static_cast<std::ptrdiff_t>(child + 1), std::move(next));
            }
        }
        ++size;
        return lines.size() + children.size() == most_parts ? split() : nullptr;
    }

    void append_to(std::string& text, std::string_view line_end) const {
        for (const std::string& line : lines) {
            text.append(line).append(line_end);
        }
        for (const std::shared_ptr<Node>& child : children) {
            child->append_to(text, line_end);
        }
    }
};

std::size_t StreamLines::size() const {
    return root_ ? root_->size : 0;
}

const std::string& StreamLines::at(std::size_t index) const {
    assert(index < size());
    const Node* node = root_.get();
    while (!node->children.empty()) {
        node = node->children[node->child_with(index)].get();
    }
    return node->lines[index];
}

std::string StreamLines::joined(std::string_view line_end) const {
    std::string text;
    if (root_) {
        root_->append_to(text, line_end);
    }
    return text;
}

void StreamLines::insert(std::size_t index, std::string line) {
    assert(index <= size());
    if (!root_) {
        root_ = std::make_shared<Node>();
    }
    if (const std::shared_ptr<Node> next = Node::unshared(root_).insert(index, std::move(line))) {
        root_ = std::make_shared<Node>(Node{root_->size + next->size, {}, {root_, next}});
    }
}

void StreamLines::replace(std::size_t index, std::string line) {
    assert(index < size());
    Node* node = &Node::unshared(root_);
    while (!node->children.empty()) {
        node = &Node::unshared(node->children[node->child_with(index)]);
    }
    node->lines[index] = std::move(line);
}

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
