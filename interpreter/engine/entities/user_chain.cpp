#include "engine/entities/user_chain.hpp"

#include <iterator>

namespace simrun::engine {

std::optional<double> UserChain::rank_of(Transaction& transaction) const {
    if (ranking_ == by_priority) {
        return -static_cast<double>(transaction.priority);
    }
    const Value* value = transaction.parameters().peek(ranking_);
    return value != nullptr && value->is_number() ? std::optional(value->number()) : std::nullopt;
}

bool UserChain::insert_by_rank(Ranking ranking, Transaction& transaction, Time now) {
    const std::optional<double> rank =
        last_of_rank_.empty() || ranking != ranking_ ? std::nullopt : rank_of(transaction);
    if (!rank) {
        return false;
    }
    const auto higher = last_of_rank_.upper_bound(*rank);
    const bool is_first = higher == last_of_rank_.begin();
    admit(is_first ? begin() : std::next(members_.iterator_to(*std::prev(higher)->second)), transaction, now);
    last_of_rank_.insert_or_assign(higher, *rank, &transaction);
    return true;
}

// An index may be dropped again at once, so it is built only when searching has cost more than building it does.
void UserChain::note_walk(Ranking ranking, Count length) {
    constexpr Count short_walk = 16;
    constexpr Count steps_to_index_a_member = 16;
    walked_ += length > short_walk ? length : 0;
    if (walked_ > steps_to_index_a_member * occupancy_.content()) {
        walked_ = 0;
        ranking_ = ranking;
        build_index();
    }
}

void UserChain::build_index() {
    for (Transaction& member : members_) {
        const std::optional<double> rank = rank_of(member);
        if (!rank || (!last_of_rank_.empty() && *rank < last_of_rank_.rbegin()->first)) {
            forget_order();
            return;
        }
        last_of_rank_.insert_or_assign(last_of_rank_.end(), *rank, &member);
    }
}

void UserChain::remove_from_index(Transaction& member) {
    const auto entry = last_of_rank_.find(rank_of(member).value_or(0));
    if (entry->second != &member) {
        return;
    }
    const auto place = members_.iterator_to(member);
    if (place != begin() && rank_of(*std::prev(place)) == entry->first) {
        entry->second = &*std::prev(place);
    } else {
        last_of_rank_.erase(entry);
    }
}

}  // namespace simrun::engine
