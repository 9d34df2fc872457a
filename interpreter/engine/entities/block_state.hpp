// What a run keeps for each block. The blocks themselves are const, and shared between runs.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string_view>

#include "engine/kernel/entity.hpp"
#include "engine/kernel/transaction.hpp"

namespace simrun::engine {

struct BlockCounts {
    Count entries = 0;
    Count exits = 0;

    [[nodiscard]] Count current() const { return entries - exits; }
};

// Made only for a block that a condition reads, or in which transactions wait for others of their assembly set.
class BlockEntity : public Entity {
public:
    static constexpr std::string_view kind = "block";
    using Entity::Entity;

    // The members of one assembly set that wait here, first come first.
    struct Meeting {
        TransactionList waiting;
        Count missing = 0;
    };

    // For the blocks that must know what another block is.
    bool is_match = false;
    bool is_execute = false;

    Meeting* meeting_of(const Transaction& transaction) {
        const auto found = meetings_.find(transaction.assembly_set);
        return found == meetings_.end() ? nullptr : &found->second;
    }

    Meeting& wait(Transaction& transaction) {
        transaction.state = State::match_chain;
        transaction.holder = this;
        Meeting& meeting = meetings_[transaction.assembly_set];
        meeting.waiting.push_back(transaction);
        return meeting;
    }

    // A meeting is removed when its last transaction leaves.
    void remove(Transaction& transaction) {
        TransactionList& waiting = meeting_of(transaction)->waiting;
        waiting.erase(waiting.iterator_to(transaction));
        if (waiting.empty()) {
            meetings_.erase(transaction.assembly_set);
        }
    }

    void clear() { meetings_.clear(); }

private:
    boost::unordered_flat_map<TransactionNumber, Meeting> meetings_;
};

}  // namespace simrun::engine
