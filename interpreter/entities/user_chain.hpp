// A user chain: transactions parked by LINK, in an order that the model chooses, until UNLINK takes them off.
#pragma once

#include <string_view>

#include "entities/occupancy.hpp"
#include "kernel/entity.hpp"
#include "kernel/transaction.hpp"

namespace simrun {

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

    void insert(const Place& before, Transaction& transaction, Time now) {
        transaction.state = State::user_chain;
        transaction.holder = this;
        members_.insert(before, transaction);
        occupancy_.enter(1, now);
    }

    void remove(Transaction& transaction, Time now) {
        members_.erase(members_.iterator_to(transaction));
        occupancy_.leave(1, now);
    }

    void reset(Time now) { occupancy_.reset(now); }
    void clear() {
        link_flag = false;
        members_.clear();
        occupancy_ = {};
    }

private:
    TransactionList members_;
    Occupancy occupancy_;
};

}  // namespace simrun
