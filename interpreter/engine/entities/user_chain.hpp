// A user chain: transactions parked by LINK, in an order that the model chooses, until UNLINK takes them off.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "engine/entities/occupancy.hpp"
#include "engine/graph/inputs.hpp"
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

    void insert(const Place& before, Transaction& transaction, Time now) {
        forget_order();
        admit(before, transaction, now);
    }

    // ---- The index, for a long chain that is in order of rising rank

    // What the ranks follow from, besides the members themselves.
    struct Ranking {
        std::string key;  // as it is written
        Inputs inputs;
    };

    // False for a chain so short that a walk along it is quicker.
    [[nodiscard]] bool is_long() const { return !last_of_rank_.empty() || occupancy_.content() > short_walk; }
    [[nodiscard]] bool is_indexed_by(const std::string& key, const Inputs& inputs) const {
        return !last_of_rank_.empty() && ranking_.key == key && ranking_.inputs == inputs;
    }
    // For a chain that has an index. The place is behind all of that rank or less.
    Place place_for(double rank);
    void insert_by_rank(Transaction& transaction, double rank, Time now);

    // An insertion has walked past so many members. True once walking has cost more than an index would.
    bool is_worth_an_index(Count walked);
    // It makes none if a member has no rank, or the ranks are not in order.
    void make_index(Ranking ranking, const std::function<std::optional<double>(Transaction&)>& rank_of);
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
    static constexpr Count short_walk = 16;

    void admit(const Place& before, Transaction& transaction, Time now) {
        transaction.state = State::user_chain;
        transaction.holder = this;
        members_.insert(before, transaction);
        occupancy_.enter(1, now);
    }
    void remove_from_index(Transaction& member);

    TransactionList members_;
    Occupancy occupancy_;
    Count walked_ = 0;
    Ranking ranking_;
    // Invariant: empty, unless every member has a rank and the ranks never fall along the chain.
    std::map<double, Transaction*> last_of_rank_;
};

}  // namespace simrun::engine
