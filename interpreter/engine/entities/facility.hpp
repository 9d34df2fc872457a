// A facility: a server that one transaction owns at a time.
#pragma once

#include <string_view>
#include <vector>

#include "engine/entities/occupancy.hpp"
#include "engine/kernel/entity.hpp"
#include "engine/kernel/priority_chain.hpp"

namespace simrun::engine {

// Only the state. entities/ownership.hpp decides which transaction gets a facility, and when.
class Facility : public Entity {
public:
    static constexpr std::string_view kind = "facility";
    using Entity::Entity;

    // A transaction's right to the facility: as its owner, or as a former owner that is to get it back.
    struct Claim {
        Transaction* transaction = nullptr;
        bool excused = false;    // may get it back even while it is unavailable
        bool displaced = false;  // FUNAVAIL sent the transaction elsewhere
    };

    Claim owner;
    bool available = true;
    bool has_excused_waiters = false;
    std::vector<Claim> interrupted;  // the latest last
    TransactionList pending;         // refused by a PREEMPT without PR
    PriorityChain delayed;
    Occupancy occupancy;

    [[nodiscard]] bool is_owned() const { return owner.transaction != nullptr; }
    [[nodiscard]] bool is_interrupted() const { return !interrupted.empty(); }
    [[nodiscard]] bool is_free() const { return !is_owned() && available; }

    void reset(Time now) { occupancy.reset(now); }

    void clear() {
        owner = {};
        available = true;
        has_excused_waiters = false;
        interrupted.clear();
        pending.clear();
        delayed.clear();
        occupancy = {};
    }
};

// Of an owner, by FUNAVAIL with RE.
struct Removal {
    const Facility* facility;
    Time time;
};

}  // namespace simrun::engine
