#include "entities/storage.hpp"

#include "entities/run.hpp"

namespace simrun {

void Storage::take(Run& run, Units units) {
    occupancy_.enter(units, run.now());
    run.scheduler.changed(*this);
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
    occupancy_.leave(units, run.now());
    minimum_ = std::min(minimum_, in_use());
    hand_over(run);
}

void Storage::set_capacity(Run& run, Units capacity) {
    capacity_ = capacity;
    hand_over(run);
}

void Storage::set_available(Run& run, bool available) {
    available_ = available;
    hand_over(run);
}

// First fit: a waiter that wants too much is passed over.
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
    run.scheduler.changed(*this);
}

void Storage::reset(Time now) {
    occupancy_.reset(now);
    minimum_ = in_use();
}

void Storage::clear() {
    available_ = true;
    minimum_ = 0;
    occupancy_ = {};
    delayed_.clear();
}

}  // namespace simrun
