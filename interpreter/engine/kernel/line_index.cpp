#include "engine/kernel/line_index.hpp"

#include <algorithm>
#include <limits>

#include "engine/kernel/random.hpp"

namespace simrun::engine {

// ---- The tree. Each of these returns the new root of what it was given

LineIndex::Node* LineIndex::Node::updated() {
    least = std::min(
        {threshold, ahead != nullptr ? ahead->least : threshold, behind != nullptr ? behind->least : threshold});
    return this;
}

LineIndex::Halves LineIndex::split(Node* tree, Place place) {
    if (tree == nullptr) {
        return {};
    }
    if (tree->place < place) {
        const Halves halves = split(tree->behind, place);
        tree->behind = halves.ahead;
        return {tree->updated(), halves.rest};
    }
    const Halves halves = split(tree->ahead, place);
    tree->ahead = halves.rest;
    return {halves.ahead, tree->updated()};
}

LineIndex::Node* LineIndex::join(Node* ahead, Node* behind) {
    if (ahead == nullptr || behind == nullptr) {
        return ahead != nullptr ? ahead : behind;
    }
    if (ahead->weight > behind->weight) {
        ahead->behind = join(ahead->behind, behind);
        return ahead->updated();
    }
    behind->ahead = join(ahead, behind->ahead);
    return behind->updated();
}

LineIndex::Node* LineIndex::with(Node* tree, Node& node) {
    if (tree == nullptr || node.weight > tree->weight) {
        const Halves halves = split(tree, node.place);
        node.ahead = halves.ahead;
        node.behind = halves.rest;
        return node.updated();
    }
    Node*& side = node.place < tree->place ? tree->ahead : tree->behind;
    side = with(side, node);
    return tree->updated();
}

LineIndex::Node* LineIndex::without(Node* tree, const Node& node) {
    if (tree == &node) {
        return join(node.ahead, node.behind);
    }
    Node*& side = node.place < tree->place ? tree->ahead : tree->behind;
    side = without(side, node);
    return tree->updated();
}

// ---- The line

void LineIndex::put(Transaction& transaction, double threshold) {
    const auto [entry, is_new] = nodes_.try_emplace(&transaction);
    Node& node = entry->second;
    if (is_new) {
        node.transaction = &transaction;
        node.place = {transaction.priority, ++tickets_};
        node.weight = scramble(tickets_);
    } else {
        root_ = without(root_, node);
    }
    node.threshold = threshold;
    root_ = with(root_, node);
}

void LineIndex::remove(const Transaction& transaction) {
    const auto entry = nodes_.find(&transaction);
    root_ = without(root_, entry->second);
    nodes_.erase(entry);
}

void LineIndex::clear() {
    root_ = nullptr;
    nodes_ = decltype(nodes_)();  // an emptied table would keep its buckets, and take as long to clear the next time
}

const LineIndex::Member* LineIndex::find(const Transaction& transaction) const {
    const auto entry = nodes_.find(&transaction);
    return entry != nodes_.end() ? &entry->second : nullptr;
}

const LineIndex::Member* LineIndex::first_within(double bound) const {
    const auto has_one = [bound](const Node* tree) { return tree != nullptr && tree->least <= bound; };
    const Node* node = has_one(root_) ? root_ : nullptr;
    while (node != nullptr && (has_one(node->ahead) || node->threshold > bound)) {
        node = has_one(node->ahead) ? node->ahead : node->behind;
    }
    return node;
}

const LineIndex::Member* LineIndex::last() const {
    return last_before({std::numeric_limits<Priority>::min(), std::numeric_limits<Count>::max()});
}

const LineIndex::Member* LineIndex::last_before(Place place) const {
    const Node* found = nullptr;
    for (const Node* node = root_; node != nullptr; node = node->place < place ? node->behind : node->ahead) {
        found = node->place < place ? node : found;
    }
    return found;
}

}  // namespace simrun::engine
