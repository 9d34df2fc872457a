// A user chain: transactions parked by LINK, in an order that the model chooses, until UNLINK takes them off.
#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "engine/entities/occupancy.hpp"
#include "engine/kernel/entity.hpp"
#include "engine/kernel/transaction.hpp"

namespace simrun::engine {

class UserChain : public Entity {
public:
    static constexpr std::string_view kind = "user chain";
    using Entity::Entity;
    using Place = TransactionList::iterator;

    // Stands for "the server is busy", for a LINK with an exit.
    bool link_flag = false;

    Place begin() { return members_.begin(); }
    Place end() { return members_.end(); }
    [[nodiscard]] bool empty() const { return members_.empty(); }
    [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }

    // An order that depends on nothing but the members: that of a rising parameter, or of falling priority.
    using Ranking = EntityNumber;
    static constexpr Ranking by_priority = 0;

    void insert(const Place& before, Transaction& transaction, Time now) {
        forget_order();
        admit(before, transaction, now);
    }

    // Puts it behind those of equal rank, with no search. False, with nothing done, unless the chain is known to be in
    // that order.
    bool insert_by_rank(Ranking ranking, Transaction& transaction, Time now);
    // An insertion has searched past this many members. After much searching, the chain checks its order and builds an
    // index.
    void note_walk(Ranking ranking, Count length);
    // For whatever changes a member's parameters or priority.
    void forget_order() {
        if (!last_of_rank_.empty()) {
            last_of_rank_.clear();
        }
    }

    void remove(Transaction& transaction, Time now) {
        if (!last_of_rank_.empty()) {
            remove_from_index(transaction);
        }
        members_.erase(members_.iterator_to(transaction));
        occupancy_.leave(1, now);
    }

    void reset(Time now) { occupancy_.reset(now); }
    void clear() {
        link_flag = false;
        members_.clear();
        forget_order();
        occupancy_ = {};
    }

private:
    void admit(const Place& before, Transaction& transaction, Time now) {
        transaction.state = State::user_chain;
        transaction.holder = this;
        members_.insert(before, transaction);
        occupancy_.enter(1, now);
    }
    [[nodiscard]] std::optional<double> rank_of(Transaction& transaction) const;
    void build_index();
    void remove_from_index(Transaction& member);

    TransactionList members_;
    Occupancy occupancy_;
    Count walked_ = 0;
    Ranking ranking_ = by_priority;
    // Invariant: empty, unless every member has a rank and the ranks never fall along the chain.
    std::map<double, Transaction*> last_of_rank_;
};

}  // namespace simrun::engine
