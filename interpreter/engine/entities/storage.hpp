// A storage: a pool of equal units that transactions take and give back.
#pragma once

#include <algorithm>
#include <limits>
#include <string_view>

#include "engine/entities/occupancy.hpp"
#include "engine/kernel/entity.hpp"
#include "engine/kernel/line_index.hpp"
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
    [[nodiscard]] bool admits(Units demand) const {
        return available_ && (in_use() + demand <= capacity_ || demand == 0);
    }
    // The time that units were in use, divided by the time that they existed.
    [[nodiscard]] double utilisation(const Run& run) const;
    [[nodiscard]] const PriorityChain& delayed() const { return delayed_; }

    void take(Units units, Time now) { occupancy_.enter(units, now); }
    [[gnu::always_inline]] void give_back(Units units, Time now) {
        if (units > in_use()) {
            fail_to_give_back(units);
        }
        if (in_use() > capacity_) [[unlikely]] {
            offer_changes(now);
        }
        occupancy_.leave(units, now);
        minimum_ = std::min(minimum_, in_use());
    }

    [[gnu::always_inline]] void wait(Transaction& transaction, Units demand) {
        smallest_demand_ = delayed_.empty() ? demand : std::min(smallest_demand_, demand);
        transaction.demand = demand;
        transaction.state = State::storage_delay;
        transaction.holder = this;
        if (!by_demand_.empty()) [[unlikely]] {
            by_demand_.put(transaction, demand);
        }
        delayed_.push_behind_peers(transaction);
    }
    [[gnu::always_inline]] void stop_waiting(Transaction& transaction) {
        if (!by_demand_.empty()) [[unlikely]] {
            by_demand_.remove(transaction);
        }
        delayed_.remove(transaction);
    }
    // First fit: a waiting transaction that wants too many units is skipped.
    void hand_over(Run& run);

    // Each of these then hands over.
    void set_capacity(Run& run, Units capacity);
    void set_available(Run& run, bool available);

    void reset(Time now);
    void clear();

private:
    Transaction* first_that_fits();
    [[noreturn]] void fail_to_give_back(Units units) const;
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
    // Of all on that chain, or else empty. It is made when a search has passed over many.
    LineIndex by_demand_;
};

}  // namespace simrun::engine
