// Groups: sets of transactions or of numbers. Membership never affects movement.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <list>
#include <string_view>

#include "engine/kernel/entity.hpp"
#include "engine/kernel/transaction.hpp"

namespace simrun::engine {

// Members are kept in order of joining.
template <class Member>
class Group : public Entity {
public:
    using Entity::Entity;

    [[nodiscard]] Count size() const { return static_cast<Count>(members_.size()); }
    [[nodiscard]] bool contains(Member member) const { return places_.contains(member); }
    [[nodiscard]] auto begin() const { return members_.begin(); }
    [[nodiscard]] auto end() const { return members_.end(); }

    // Both return false if nothing changed.
    bool add(Member member) {
        const auto [place, added] = places_.try_emplace(member);
        if (added) {
            if (spare_nodes_.empty()) {
                spare_nodes_.emplace_back();
            }
            place->second = spare_nodes_.begin();
            *place->second = member;
            members_.splice(members_.end(), spare_nodes_, place->second);
        }
        return added;
    }
    bool remove(Member member) {
        const auto place = places_.find(member);
        if (place == places_.end()) {
            return false;
        }
        spare_nodes_.splice(spare_nodes_.begin(), members_, place->second);
        places_.erase(place);
        return true;
    }

    void clear() {
        members_.clear();
        places_.clear();
    }

private:
    std::list<Member> members_;
    std::list<Member> spare_nodes_;
    boost::unordered_flat_map<Member, typename std::list<Member>::iterator> places_;
};

class NumericGroup : public Group<double> {
public:
    static constexpr std::string_view kind = "numeric group";
    using Group::Group;
};

// A member knows its groups, so that it can leave them when it is destroyed.
class TransactionGroup : public Group<Transaction*> {
public:
    static constexpr std::string_view kind = "transaction group";
    using Group::Group;

    [[nodiscard]] bool contains(Transaction& transaction) const { return Group::contains(&transaction); }
    void add(Transaction& transaction) {
        if (Group::add(&transaction)) {
            transaction.details().groups.push_back(this);
        }
    }
    bool remove(Transaction& transaction) {
        std::erase(transaction.details().groups, this);
        return Group::remove(&transaction);
    }
};

}  // namespace simrun::engine
