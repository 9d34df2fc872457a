// An index of a long waiting line, in which each transaction has a threshold, such as the units that it asks for.
// It finds the first whose threshold is within a bound, and does not look at those before it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "engine/kernel/transaction.hpp"

namespace simrun::engine {

// The order is that of a PriorityChain. A member's priority must not change.
//
// It is a treap: a search tree by place, kept shallow by a heap order on random weights. Each node knows the least
// threshold at or below it.
class LineIndex {
public:
    struct Place {
        Priority priority;
        Count ticket;  // they count the arrivals, from 1

        bool operator<(const Place& other) const {
            return priority != other.priority ? priority > other.priority : ticket < other.ticket;
        }
    };
    struct Member {
        Transaction* transaction;
        Place place;
        double threshold;
    };

    [[nodiscard]] bool empty() const { return root_ == nullptr; }
    [[nodiscard]] std::size_t size() const { return nodes_.size(); }

    // A new member goes behind its peers. An old one keeps its place.
    void put(Transaction& transaction, double threshold);
    // It must be a member.
    void remove(const Transaction& transaction);
    void clear();

    // Each gives null if there is none.
    [[nodiscard]] const Member* find(const Transaction& transaction) const;
    [[nodiscard]] const Member* first_within(double bound) const;
    [[nodiscard]] const Member* last() const;
    [[nodiscard]] const Member* last_before(Place place) const;

private:
    struct Node : Member {
        std::uint64_t weight = 0;
        double least = 0;
        Node* ahead = nullptr;
        Node* behind = nullptr;

        Node* updated();
    };
    struct Halves {
        Node* ahead = nullptr;
        Node* rest = nullptr;
    };

    static Halves split(Node* tree, Place place);
    static Node* join(Node* ahead, Node* behind);
    static Node* with(Node* tree, Node& node);
    static Node* without(Node* tree, const Node& node);

    Node* root_ = nullptr;
    Count tickets_ = 0;
    std::unordered_map<const Transaction*, Node> nodes_;
};

}  // namespace simrun::engine
