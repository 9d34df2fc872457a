#include "engine/entities/storage.hpp"

#include <cmath>

#include "engine/run.hpp"

namespace simrun::engine {

void Storage::fail_to_give_back(Units units) const {
    throw RunError(fmt::format("{} has {} in use, so {} cannot be given back", describe(), in_use(), units),
                   "every LEAVE needs an earlier ENTER of as many units");
}

void Storage::set_capacity(Run& run, Units capacity) {
    offer_changes(run.now());
    capacity_ = capacity;
    hand_over(run);
    run.chains.changed(*this);
}

void Storage::set_available(Run& run, bool available) {
    available_ = available;
    hand_over(run);
    run.chains.changed(*this);
}

void Storage::hand_over(Run& run) {
    while (admits(smallest_demand_) && !delayed_.empty()) {
        Transaction* waiter = admits(delayed_.front().demand) ? &delayed_.front() : first_that_fits();
        if (waiter == nullptr) {
            return;
        }
        stop_waiting(*waiter);
        take(waiter->demand, run.now());
        run.admit_waiter(*waiter);
    }
}

[[gnu::noinline]] Transaction* Storage::first_that_fits() {
    if (by_demand_.empty()) {
        constexpr int longest_walk = 32;
        auto waiter = delayed_.begin();
        for (int walked = 0; walked < longest_walk; ++walked, ++waiter) {
            if (waiter == delayed_.end() || admits(waiter->demand)) {
                return waiter == delayed_.end() ? nullptr : &*waiter;
            }
        }
        for (Transaction& each : delayed_) {
            by_demand_.put(each, each.demand);
        }
    }
    const LineIndex::Member* found = by_demand_.first_within(static_cast<double>(remaining()));
    return found != nullptr ? found->transaction : nullptr;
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
    by_demand_.clear();
}

}  // namespace simrun::engine
