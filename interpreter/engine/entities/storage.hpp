// A storage: a pool of equal units that transactions take and give back.
#pragma once

#include <algorithm>
#include <limits>
#include <string_view>

#include "engine/entities/occupancy.hpp"
#include "engine/kernel/entity.hpp"
#include "engine/kernel/priority_chain.hpp"

namespace simrun::engine {

class Run;

class Storage : public Entity {
public:
    static constexpr std::string_view kind = "storage";
    static constexpr std::string_view defined_by = "STORAGE";
    using Entity::Entity;

    [[nodiscard]] Units capacity() const { return capacity_; }
    [[nodiscard]] Count in_use() const { return occupancy_.content(); }
    // A capacity may be lowered below what is in use.
    [[nodiscard]] Count remaining() const { return std::max<Count>(capacity_ - in_use(), 0); }
    [[nodiscard]] Count minimum() const { return minimum_; }
    [[nodiscard]] bool is_available() const { return available_; }
    [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }
    [[nodiscard]] bool admits(Units demand) const { return available_ && demand <= remaining(); }
    // The time that units were in use, divided by the time that they existed.
    [[nodiscard]] double utilisation(const Run& run) const;
    PriorityChain& delayed() { return delayed_; }
    [[nodiscard]] const PriorityChain& delayed() const { return delayed_; }

    void take(Run& run, Units units);
    void wait(Transaction& transaction, Units demand);

    // Each of these then admits the waiting transactions that fit.
    void give_back(Run& run, Units units);
    void set_capacity(Run& run, Units capacity);
    void set_available(Run& run, bool available);

    void reset(Time now);
    void clear();

private:
    void hand_over(Run& run);
    [[nodiscard]] double offered_until(Time now) const;
    void offer_changes(Time now);

    Units capacity_ = 0;
    bool available_ = true;
    Units smallest_demand_ = std::numeric_limits<Units>::max();  // no waiting transaction wants less
    Count minimum_ = 0;
    Occupancy occupancy_;
    double offered_ = 0;  // units times time, in this period, up to offer_changed_
    Time offer_changed_ = 0;
    PriorityChain delayed_;
};

}  // namespace simrun::engine
