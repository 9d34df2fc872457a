#include "engine/entities/storage.hpp"

#include <cmath>

#include "engine/run.hpp"

namespace simrun::engine {

void Storage::take(Run& run, Units units) {
    occupancy_.enter(units, run.now());
    run.chains.changed(*this);
}

void Storage::wait(Transaction& transaction, Units demand) {
    smallest_demand_ = delayed_.empty() ? demand : std::min(smallest_demand_, demand);
    transaction.demand = demand;
    transaction.state = State::storage_delay;
    transaction.holder = this;
    delayed_.push_behind_peers(transaction);
}

void Storage::give_back(Run& run, Units units) {
    if (units > in_use()) {
        throw RunError(fmt::format("{} has {} in use, so {} cannot be given back", describe(), in_use(), units),
                       "every LEAVE needs an earlier ENTER of as many units");
    }
    if (in_use() > capacity_) [[unlikely]] {
        offer_changes(run.now());
    }
    occupancy_.leave(units, run.now());
    minimum_ = std::min(minimum_, in_use());
    hand_over(run);
}

void Storage::set_capacity(Run& run, Units capacity) {
    offer_changes(run.now());
    capacity_ = capacity;
    hand_over(run);
}

void Storage::set_available(Run& run, bool available) {
    available_ = available;
    hand_over(run);
}

// First fit: a waiting transaction that wants too many units is skipped.
void Storage::hand_over(Run& run) {
    Units smallest_passed = std::numeric_limits<Units>::max();
    auto next = delayed_.begin();
    while (next != delayed_.end() && admits(smallest_demand_)) {
        Transaction& waiter = *next++;
        if (admits(waiter.demand)) {
            delayed_.remove(waiter);
            occupancy_.enter(waiter.demand, run.now());
            run.admit_waiter(waiter);
        } else {
            smallest_passed = std::min(smallest_passed, waiter.demand);
        }
    }
    if (next == delayed_.end()) {
        smallest_demand_ = smallest_passed;
    }
    run.chains.changed(*this);
}

// Units that stay in use after the capacity was lowered count as capacity until they are given back.
double Storage::offered_until(Time now) const {
    return offered_ + static_cast<double>(std::max<Count>(capacity_, in_use())) * (now - offer_changed_);
}

void Storage::offer_changes(Time now) {
    offered_ = offered_until(now);
    offer_changed_ = now;
}

double Storage::utilisation(const Run& run) const {
    constexpr double rounding = 1e-9;
    const double in_world = ratio(occupancy_.average_content(run.now(), run.period()), capacity_);
    const double right = ratio(occupancy_.area(run.now()), offered_until(run.now()));
    if (std::abs(right - in_world) <= rounding) {
        return in_world;
    }
    return run.world_faults.choose(WorldFaults::Cause::changed_capacity, in_world, right, [&]() -> WorldFault {
        return {fmt::format("GPSS World computes the utilisation of {} from its last capacity alone", describe()),
                "simrun counts each capacity for as long as it lasted"};
    });
}

void Storage::reset(Time now) {
    offered_ = 0;
    offer_changed_ = now;
    occupancy_.reset(now);
    minimum_ = in_use();
}

void Storage::clear() {
    available_ = true;
    minimum_ = 0;
    occupancy_ = {};
    offered_ = offer_changed_ = 0;
    delayed_.clear();
}

}  // namespace simrun::engine
