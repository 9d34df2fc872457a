// Blocks that capture and give up facilities.
#include "engine/entities/movement.hpp"
#include "engine/entities/ownership.hpp"
#include "engine/graph/entity_block.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

// It is a run-time error if the transaction owns the facility already, or is to get it back.
// An owner that FUNAVAIL sent elsewhere may come back for the facility, and then waits like any other.
void check_holds_no_claim(const Facility& facility, const Transaction& transaction) {
    const bool owns = facility.owner.transaction == &transaction;
    const Facility::Claim* claim = owns ? &facility.owner : find_claim(facility, transaction);
    if (claim != nullptr && !claim->displaced) {
        throw RunError(
            fmt::format("the transaction {} {}", owns ? "already owns" : "is preempted from", facility.describe()),
            fmt::format("it must RELEASE {} before it captures it again", facility.name()));
    }
}

// One that is choosing among blocks gets no place on the facility's own chains, and so no hand-over.
template <auto wait>
[[gnu::noinline]] Step refuse_facility(Run& run, Facility& facility, Transaction& active) {
    if (active.has(choosing)) {
        run.chains.retry.depend_on(facility);
        return Step::refused;
    }
    if (facility.owner.transaction == &active || active.preempted) {
        check_holds_no_claim(facility, active);
    }
    wait(facility, active);
    return Step::refused;
}

class Seize final : public EntityBlock<Seize, Facility> {
public:
    explicit Seize(Operands& operands) : EntityBlock(operands.entity<Facility>('A')) {
        operands.info().takes(operand_a(), "RELEASE");
    }

    [[gnu::always_inline]] Step attempt_at(Run& run, Transaction& active, Facility& facility) const {
        if (!facility.is_free()) {
            return refuse_facility<wait_on_delay_chain>(run, facility, active);
        }
        admit(run, active);
        capture(run, facility, active);
        run.chains.changed(facility);
        return go_on(run, active);
    }

    static bool is_usual(const Transaction& /*active*/, const Facility& /*facility*/) { return true; }
    bool refuses_all(Run& run) const override { return operand_a().is_same_for_all(run); }
};

class Release final : public EntityBlock<Release, Facility> {
public:
    explicit Release(Operands& operands) : EntityBlock(operands.entity<Facility>('A')) {
        operands.info().gives_back(operand_a());
    }

    [[gnu::always_inline]] static void act(Run& run, Transaction& active, Facility& facility) {
        if (facility.owner.transaction == &active) {
            facility.occupancy.leave(1, run.now());
            vacate(facility);
            hand_over(run, facility);
        } else if (find_claim(facility, active) != nullptr) {
            settle_claim(run, facility, active);  // it had been preempted
        } else {
            fail_not_owner(run, facility, active);
        }
        run.chains.changed(facility);
    }

    static bool is_usual(const Transaction& active, const Facility& facility) {
        return facility.owner.transaction == &active && facility.delayed.empty() && has_one_line(facility);
    }

private:
    [[noreturn]] static void fail_not_owner(Run& run, const Facility& facility, const Transaction& active) {
        const std::string owned = name_of_facility_owned(run, active);
        throw RunError(fmt::format("the transaction does not own {}", facility.describe()),
                       owned.empty() ? fmt::format("only one that has passed SEIZE {0} or PREEMPT {0} can give it up",
                                                   facility.name())
                                     : fmt::format("it owns {0}; did you mean {0}?", owned));
    }
};

class Preempt final : public Block {
public:
    explicit Preempt(Operands& operands)
        : facility_(operands.entity<Facility>('A')),
          by_priority_(!operands.keyword('B', {"PR"}).empty()),
          victim_block_(operands.exit('C', Operands::For::others)),
          time_left_(operands.parameter('D')),
          removes_(!operands.keyword('E', {"RE"}).empty()) {
        operands.info().takes(facility_, "RETURN");
        operands.info().may_cut_service_short = victim_block_.is_given();
        if (removes_) {
            operands.require('C', "with RE");
        }
    }

    Step attempt(Run& run, Transaction& active) const override {
        Facility& facility = facility_(run);
        if (facility.is_free()) {
            admit(run, active);
            capture(run, facility, active);
        } else if (can_take_over(facility, active)) {
            check_holds_no_claim(facility, active);
            admit(run, active);
            take_over(run, facility, active);
        } else {
            return by_priority_ || !facility.available ? refuse_facility<wait_on_delay_chain>(run, facility, active)
                                                       : refuse_facility<wait_on_pending_chain>(run, facility, active);
        }
        run.chains.changed(facility);
        return go_on(run, active);
    }

private:
    [[nodiscard]] bool can_take_over(const Facility& facility, const Transaction& active) const {
        const Transaction* owner = facility.owner.transaction;
        return facility.available && owner != &active &&
               (by_priority_ ? owner->priority < active.priority : !facility.is_interrupted());
    }

    void take_over(Run& run, Facility& facility, Transaction& active) const {
        const BlockNumber block = victim_block_.is_given() ? victim_block_(run) : no_block;
        const EntityNumber parameter = parameter_if_any(run, time_left_);
        check_not_token(*facility.owner.transaction, "preempted");
        const Facility::Claim claim = vacate(facility);
        make_owner(facility, {&active});
        facility.occupancy.count_entry();
        store_time_left(*claim.transaction, parameter, evict(run, facility, claim, !removes_, block));
    }

    Ref<Facility> facility_;
    bool by_priority_;
    Destination victim_block_;
    Specifier time_left_;
    bool removes_;
};

}  // namespace

void add_facility_blocks(Language& language) {
    language.add_block<Seize>({"SEIZE", {"facility"}}, BlockShape::triangle_up);
    language.add_block<Release>({"RELEASE", {"facility"}}, BlockShape::triangle_down);
    language.add_block<Release>({"RETURN", {"facility"}}, BlockShape::double_triangle_down);
    language.add_block<Preempt>({"PREEMPT", {"facility", "[PR]", "[victim's block]", "[parameter]", "[RE]"}},
                                BlockShape::double_triangle_up);
}

}  // namespace simrun::stdlib
