// Blocks that make a facility unavailable, and available again.
#include <vector>

#include "engine/entities/movement.hpp"
#include "engine/entities/ownership.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

// What becomes of one group of a facility's users: the owner, the preempted or the waiting.
struct Treatment {
    enum class Mode { wait, carry_on, remove };

    Treatment(Operands& operands, char mode_letter, char block_letter)
        : block(operands.exit(block_letter, Operands::For::others)) {
        const std::string word = operands.keyword(mode_letter, {"CO", "RE"});
        mode = word == "CO" ? Mode::carry_on : word == "RE" ? Mode::remove : Mode::wait;
    }

    [[nodiscard]] BlockNumber block_if_any(Run& run) const { return block.is_given() ? block(run) : no_block; }

    Mode mode;
    Destination block;
};

using Mode = Treatment::Mode;

template <class Visit>
void for_each_waiter(Facility& facility, Visit visit) {
    for (auto next = facility.pending.begin(); next != facility.pending.end();) {
        visit(*next++);
    }
    for (auto next = facility.delayed.begin(); next != facility.delayed.end();) {
        visit(*next++);
    }
}

class MakeUnavailable final : public PassingBlock<MakeUnavailable> {
public:
    explicit MakeUnavailable(Operands& operands)
        : facility_(operands.entity<Facility>('A')),
          owner_(operands, 'B', 'C'),
          time_left_(operands.parameter('D')),
          preempted_(operands, 'E', 'F'),
          waiting_(operands, 'G', 'H') {
        BlockInfo& info = operands.info();
        info.does({facility_.specifier(), EntityUse::Action::makes_unavailable, {}, "FAVAIL"});
        info.may_cut_service_short = !info.successors.empty() || preempted_.mode == Mode::remove;
        if (owner_.mode == Mode::remove) {
            operands.require('C', "with RE in B");
        }
        if (waiting_.mode == Mode::remove) {
            operands.require('H', "with RE in G");
        } else {
            operands.forbid('H', "without RE in G");
        }
    }

    void act(Run& run, Transaction& /*active*/) const {
        Facility& facility = facility_(run);
        if (!facility.available) {
            return;
        }
        const Plan plan = plan_for(run, facility);
        facility.available = false;
        if (facility.is_owned()) {
            treat_owner(run, facility, plan);
        }
        treat_preempted(run, facility, plan);
        treat_waiting(run, facility, plan.waiting_block);
        if (!facility.is_owned()) {
            hand_over(run, facility);
        }
        run.chains.changed(facility);
    }

private:
    // The operands that are needed, each evaluated and checked before anything changes.
    struct Plan {
        BlockNumber owner_block = no_block;
        EntityNumber time_left = 0;
        std::vector<BlockNumber> preempted_blocks;  // by claim
        BlockNumber waiting_block = no_block;
    };

    Plan plan_for(Run& run, const Facility& facility) const {
        Plan plan;
        const bool carries_on = owner_.mode == Mode::carry_on;
        if (facility.is_owned() && (!carries_on || owner_.block.is_given())) {
            plan.owner_block = owner_.block_if_any(run);
            check_not_token(*facility.owner.transaction, carries_on ? "displaced" : "preempted");
            plan.time_left = parameter_if_any(run, time_left_);
        }
        plan.preempted_blocks.resize(facility.interrupted.size(), no_block);
        for (std::size_t index = facility.interrupted.size(); preempted_.block.is_given() && index-- > 0;) {
            plan.preempted_blocks[index] = preempted_.block(run);
            check_not_token(*facility.interrupted[index].transaction, "displaced");
        }
        plan.waiting_block = waiting_.block_if_any(run);
        return plan;
    }

    void treat_owner(Run& run, Facility& facility, const Plan& plan) const {
        Transaction& owner = *facility.owner.transaction;
        const BlockNumber block = plan.owner_block;
        if (owner_.mode == Mode::carry_on) {
            if (block != no_block) {
                store_time_left(owner, plan.time_left, displace(run, owner, block));
            }
            return;
        }
        // RE should end the owner's claim. In GPSS World it does not.
        const bool removes = owner_.mode == Mode::remove && !run.world_faults.are_kept();
        if (owner_.mode == Mode::remove) {
            note_removal(run, facility, owner);
        }
        facility.occupancy.leave(1, run.now());
        Facility::Claim claim = vacate(facility);
        claim.displaced = claim.displaced || block != no_block;
        store_time_left(owner, plan.time_left, evict(run, facility, claim, !removes, block));
    }

    void treat_preempted(Run& run, Facility& facility, const Plan& plan) const {
        for (std::size_t index = plan.preempted_blocks.size(); index-- > 0;) {
            Facility::Claim& claim = facility.interrupted[index];
            claim.excused = preempted_.mode == Mode::carry_on;
            if (preempted_.block.is_given()) {
                claim.displaced = true;
                displace(run, *claim.transaction, plan.preempted_blocks[index]);
            }
            if (preempted_.mode == Mode::remove) {
                settle_claim(run, facility, *claim.transaction);
            }
        }
    }

    void treat_waiting(Run& run, Facility& facility, BlockNumber block) const {
        if (waiting_.mode == Mode::carry_on) {
            facility.has_excused_waiters = true;
            for_each_waiter(facility, [](Transaction& waiter) { waiter.excused = true; });
        } else if (waiting_.mode == Mode::remove) {
            for_each_waiter(facility, [&](Transaction& waiter) { displace(run, waiter, block); });
        }
    }

    Ref<Facility> facility_;
    Treatment owner_;
    Specifier time_left_;
    Treatment preempted_;
    Treatment waiting_;
};

class MakeAvailable final : public PassingBlock<MakeAvailable> {
public:
    explicit MakeAvailable(Operands& operands) : facility_(operands.entity<Facility>('A')) {
        operands.info().does({facility_.specifier(), EntityUse::Action::makes_available});
    }

    void act(Run& run, Transaction& /*active*/) const {
        Facility& facility = facility_(run);
        if (std::exchange(facility.available, true)) {
            return;
        }
        tell_of_removed_owners(run, &facility);
        if (std::exchange(facility.has_excused_waiters, false)) {
            for_each_waiter(facility, [](Transaction& waiter) { waiter.excused = false; });
        }
        if (!facility.is_owned()) {
            hand_over(run, facility);
        }
        run.chains.changed(facility);
    }

private:
    Ref<Facility> facility_;
};

}  // namespace

void add_outage_blocks(Language& language) {
    language.add_block<MakeUnavailable>(
        {.verb = "FUNAVAIL",
         .operands = {"facility", "[CO|RE]", "[owner's block]", "[parameter]", "[CO|RE]", "[block for the preempted]",
                      "[CO|RE]", "[block for the waiting]"},
         .needs_transaction = false});
    language.add_block<MakeAvailable>({.verb = "FAVAIL", .operands = {"facility"}, .needs_transaction = false});
}

}  // namespace simrun::stdlib
