#include "engine/entities/user_chain.hpp"

#include <iterator>
#include <utility>

namespace simrun::engine {

UserChain::Place UserChain::place_for(double rank) {
    const auto higher = last_of_rank_.upper_bound(rank);
    return higher == last_of_rank_.begin() ? begin() : std::next(members_.iterator_to(*std::prev(higher)->second));
}

void UserChain::insert_by_rank(Transaction& transaction, double rank, Time now) {
    admit(place_for(rank), transaction, now);
    transaction.details().rank = rank;
    last_of_rank_.insert_or_assign(rank, &transaction);
}

// An index may be dropped again at once, so the walks must pay for it in advance.
bool UserChain::is_worth_an_index(Count walked) {
    constexpr Count steps_to_index_a_member = 32;
    walked_ += walked > short_walk ? walked : 0;
    return walked_ > steps_to_index_a_member * occupancy_.content();
}

void UserChain::make_index(Ranking ranking, const std::function<std::optional<double>(Transaction&)>& rank_of) {
    walked_ = 0;
    ranking_ = std::move(ranking);
    for (Transaction& member : members_) {
        const std::optional<double> rank = rank_of(member);
        if (!rank || (!last_of_rank_.empty() && *rank < last_of_rank_.rbegin()->first)) {
            forget_order();
            return;
        }
        member.details().rank = *rank;
        last_of_rank_.insert_or_assign(last_of_rank_.end(), *rank, &member);
    }
}

void UserChain::remove_from_index(Transaction& member) {
    const auto entry = last_of_rank_.find(member.details().rank);
    if (entry->second != &member) {
        return;
    }
    const auto place = members_.iterator_to(member);
    if (place != begin() && std::prev(place)->details().rank == entry->first) {
        entry->second = &*std::prev(place);
    } else {
        last_of_rank_.erase(entry);
    }
}

}  // namespace simrun::engine
