#include "engine/kernel/priority_chain.hpp"

#include <iterator>
#include <map>
#include <memory_resource>

namespace simrun::engine {

struct PriorityChain::Index {
    std::pmr::unsynchronized_pool_resource nodes;
    std::pmr::map<Count, Transaction*> last_of_priority{&nodes};
};

PriorityChain::PriorityChain() = default;
PriorityChain::~PriorityChain() = default;

void PriorityChain::insert(Transaction& transaction, Count outranking) {
    const auto follower = place_behind(outranking);
    list_.insert(follower, transaction);
    if (indexed_ && (follower == list_.end() || follower->priority != transaction.priority)) {
        index_->last_of_priority[transaction.priority] = &transaction;
    }
}

TransactionList::iterator PriorityChain::place_behind(Count outranking) {
    if (list_.empty() || list_.front().priority < outranking) {
        return list_.begin();
    }
    if (!indexed_) {
        constexpr int longest_walk = 16;
        auto place = list_.end();
        for (int walked = 0; walked < longest_walk; ++walked, --place) {
            if (std::prev(place)->priority >= outranking) {
                return place;
            }
        }
        build_index();
    }
    return std::next(list_.iterator_to(*index_->last_of_priority.lower_bound(outranking)->second));
}

void PriorityChain::build_index() {
    if (!index_) {
        index_ = std::make_unique<Index>();
    }
    for (Transaction& member : list_) {
        index_->last_of_priority[member.priority] = &member;
    }
    indexed_ = true;
}

void PriorityChain::remove_from_index(Transaction& transaction) {
    const auto place = list_.iterator_to(transaction);
    if (std::next(place) != list_.end() && std::next(place)->priority == transaction.priority) {
        return;
    }
    auto& last_of_priority = index_->last_of_priority;
    if (place != list_.begin() && std::prev(place)->priority == transaction.priority) {
        last_of_priority[transaction.priority] = &*std::prev(place);
    } else {
        last_of_priority.erase(transaction.priority);
        indexed_ = !last_of_priority.empty();
    }
}

// All those ahead of it are leaving too.
void PriorityChain::drop_front_from_index(const Transaction& transaction) {
    auto& last_of_priority = index_->last_of_priority;
    if (last_of_priority.at(transaction.priority) == &transaction) {
        last_of_priority.erase(transaction.priority);
        indexed_ = !last_of_priority.empty();
    }
}

void PriorityChain::clear() {
    list_.clear();
    indexed_ = false;
    index_.reset();
}

}  // namespace simrun::engine
