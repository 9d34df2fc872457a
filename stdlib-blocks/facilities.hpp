// SEIZE and RELEASE. The inner loop inlines them.
#pragma once

#include "entities/ownership.hpp"
#include "stdlib-blocks/common.hpp"
#include "stdlib-blocks/shortcuts.hpp"

namespace simrun {

// Stops if the transaction owns the facility already, or is to get it back.
void check_holds_no_claim(const Facility& facility, const Transaction& transaction);

// One that is choosing among blocks gets no place on the facility's own chains, and so no hand-over.
template <class Wait>
Step refuse_facility(Run& run, Facility& facility, Transaction& active, Wait wait) {
    if (active.has(choosing)) [[unlikely]] {
        run.scheduler.retry.depend_on(facility);
        return Step::refused;
    }
    if (facility.owner.transaction == &active || active.preempted) [[unlikely]] {
        check_holds_no_claim(facility, active);
    }
    wait(facility, active);
    return Step::refused;
}

class Seize final : public InlinedBlock<Seize> {
public:
    explicit Seize(Operands& operands) : facility_(operands.entity<Facility>('A')) { take_shortcut(Shortcut::seize); }

    template <bool plainly>
    Step attempt_as(Run& run, Transaction& active) const {
        Facility& facility = facility_(run);
        if (!facility.is_free()) {
            return refuse_facility(run, facility, active, wait_on_delay_chain);
        }
        admit<plainly>(run, active);
        capture(run, facility, active);
        run.scheduler.changed(facility);
        return Step::moved;
    }

private:
    Ref<Facility> facility_;
};

class Release final : public InlinedBlock<Release> {
public:
    explicit Release(Operands& operands) : facility_(operands.entity<Facility>('A')) {
        take_shortcut(Shortcut::release);
    }

    template <bool plainly>
    Step attempt_as(Run& run, Transaction& active) const {
        admit<plainly>(run, active);
        Facility& facility = facility_(run);
        if (facility.owner.transaction == &active) [[likely]] {
            facility.occupancy.leave(1, run.now());
            vacate(facility);
            hand_over(run, facility);
        } else {
            give_up_claim(run, facility, active);
        }
        run.scheduler.changed(facility);
        return Step::moved;
    }

private:
    static void give_up_claim(Run& run, Facility& facility, Transaction& active);

    Ref<Facility> facility_;
};

}  // namespace simrun
