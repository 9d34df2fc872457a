// TEST and GATE: a transaction passes if a condition holds, and otherwise takes the exit or waits.
#include <cmath>
#include <compare>
#include <memory>
#include <numeric>
#include <type_traits>

#include "engine/graph/reference.hpp"
#include "engine/integration/continuum.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

// A change wakes all transactions that wait at a block, and most often all but a few fail again. Nothing changes
// between their tries, so what they have in common is read once. They would have read the same entities as the last one
// refused.
template <class Fails>
Count refuse_crowd(Run& run, BlockNumber block, Count most, Fails fails) {
    return run.chains.sleep_while(
        most, [=](Transaction& each) { return each.marks == retrying && each.next_block == block && fails(each); });
}

// `stands` holds from now until some time, and never after it. Gives a time that is not beyond that, and most often
// just short of it. A sum closes its gap at the pace of the clock, so that is tried first, with room for rounding.
template <class Stands>
Time late_time_at_which(Time now, double gap, Stands stands) {
    constexpr int most_tries = 48;
    Time early = now;
    Time late = end_of_time;
    const auto try_out = [&](Time time) {
        if (early < time && time < late) {
            (stands(time) ? early : late) = time;
        }
    };
    try_out((now + gap) * (1 - 1e-12));
    try_out((now + gap) * (1 + 1e-12));
    for (int tries = 0; tries < most_tries && late - early > 1e-6 * (early - now); ++tries) {
        try_out(late == end_of_time ? early + 4 * (early - now) + 1 : std::midpoint(early, late));
    }
    return early;
}

// GPSS World tries a block again only when an entity has changed, or the clock if the condition reads that.
bool notices_levels(const Run& run) {
    if (run.parameters_evolve || !run.net.places.empty() || !run.net.events.empty()) {
        return true;
    }
    return run.world_faults.choose(WorldFaults::Cause::unnoticed_level, false, true, []() -> WorldFault {
        return {"GPSS World does not notice when an integrated variable makes this condition true",
                "simrun lets the transaction go at that moment"};
    });
}

class Relation;

template <class Condition>
class Conditional final : public Block {
public:
    explicit Conditional(Operands& operands) : condition_(operands), exit_(operands.exit(Condition::exit_letter)) {
        // A branch on the transaction's own attributes often separates those who took something from those who did not.
        const bool sorts =
            std::is_same_v<Condition, Relation> && exit_.is_given() && operands.tells_transactions_apart();
        operands.info().passage = sorts ? Passage::unknown : Passage::on_condition;
    }

    Step attempt(Run& run, Transaction& active) const override {
        if (exit_.is_given()) {
            const bool holds = condition_.holds(run);
            admit(run, active);
            if (!holds) {
                exit_.send(run, active);
            }
        } else if (holds_noting_reads(run, active)) {
            admit(run, active);
        } else {
            return refuse_until_change(run, active);
        }
        return go_on(run, active);
    }

    bool refuses_all(Run& run) const override { return condition_.is_same_for_all(run); }

    Time refuses_until(Run& run) const override {
        if constexpr (requires { condition_.fails_until(run); }) {
            return condition_.fails_until(run);
        }
        return 0;
    }

    Count refuse_followers(Run& run, Count most) const override {
        if (refuses_all(run)) {
            return refuse_crowd(run, location(), most, [](const Transaction& /*any*/) { return true; });
        }
        if constexpr (requires { condition_.refuse_by_parameter(run, location(), most); }) {
            return condition_.refuse_by_parameter(run, location(), most);
        }
        return 0;
    }

private:
    [[gnu::noinline]] bool holds_noting_reads(Run& run, Transaction& active) const {
        {
            const RetryChains::Recording recording(run.chains.retry, active);
            if (condition_.holds(run)) {
                return true;
            }
        }
        return run.is_hybrid && watch_in_time(run, active);
    }

    // True in the very moment at which a continuous variable passes the value that it is to equal.
    [[gnu::noinline]] bool watch_in_time(Run& run, Transaction& active) const {
        if (location() == no_block || !run.chains.has_read_continuous() || !notices_levels(run)) {
            return false;
        }
        const auto holds = [this](Run& in) { return condition_.holds_with_kinks(in) ? 1.0 : 0.0; };
        return run.continuum->lookouts.post({holds, &active, 0}, nullptr, location()) != 0;
    }

    Condition condition_;
    Destination exit_;
};

class Relation {
public:
    static constexpr char exit_letter = 'C';

    explicit Relation(Operands& operands)
        : compare_(operands.operator_word()), left_(side(operands, 'A')), right_(side(operands, 'B')) {}

    [[gnu::always_inline]] bool holds(Run& run) const {
        const double left = left_.number(run);
        const double right = right_.number(run);
        return toss_ ? holds_by_toss(run, left, right) : compare_(left, right);
    }

    bool holds_with_kinks(Run& run) const {
        const double left = left_.number(run);
        return compare_(run.kinks->sign(left, right_.number(run)), 0.0);
    }

    bool is_same_for_all(Run& run) const { return inputs_of_gap(run).is_same_for_all(); }

    // Where time moves the gap between the sides only one way, the outcome stands until that gap is closed.
    Time fails_until(Run& run) const {
        const Inputs inputs = inputs_of_gap(run);
        if (inputs.has_unknown || (inputs.may_rise && inputs.may_fall)) {
            return 0;
        }
        const auto gap_between_sides = [&] { return left_.number(run) - right_.number(run); };
        const double gap = gap_between_sides();
        if ((gap > 0 && !inputs.may_fall) || (gap < 0 && !inputs.may_rise)) {
            return end_of_time;
        }
        return late_time_at_which(run.now(), std::abs(gap), [&](Time time) {
            try {
                return (run.chains.as_if_at(time, gap_between_sides) <=> 0) == (gap <=> 0);
            } catch (const RunError&) {
                return false;  // an overflow, at a time that the run may never reach
            }
        });
    }

    // For a relation between a parameter and something that is the same for all.
    Count refuse_by_parameter(Run& run, BlockNumber block, Count most) const {
        const bool is_left = left_parameter_ != nullptr;
        if ((!is_left && right_parameter_ == nullptr) || run.parameters_evolve ||
            !(is_left ? right_ : left_).inputs(run).is_same_for_all()) {
            return 0;
        }
        const EntityNumber parameter = (is_left ? left_parameter_ : right_parameter_)->parameter()(run);
        const double common = (is_left ? right_ : left_).number(run);
        const Comparison holds = is_left ? compare_ : compare_.mirrored();
        return refuse_crowd(run, block, most, [=](Transaction& follower) {
            const Value* own = follower.optional_details->parameters.find(parameter);
            return own != nullptr && own->is_number() && !holds(own->number(), common);
        });
    }

private:
    [[gnu::noinline]] bool holds_by_toss(Run& run, double left, double right) const {
        return toss_->holds(run, left, right, compare_);
    }

    Inputs inputs_of_gap(Run& run) const {
        Inputs inputs;
        left_.list_inputs(run, inputs, Sense::same);
        right_.list_inputs(run, inputs, Sense::opposite);
        return inputs;
    }

    // Names of entities can be equal, but hardly less or greater.
    static Operand side(Operands& operands, char letter) {
        const bool identity = operands.operator_word() == "E" || operands.operator_word() == "NE";
        return identity ? operands.value(letter) : operands.quantity(letter);
    }

    Comparison compare_;
    Operand left_;
    Operand right_;
    std::optional<Toss> toss_ = Toss::between(left_, right_);
    const ParameterRead* left_parameter_ = ParameterRead::behind(left_);
    const ParameterRead* right_parameter_ = ParameterRead::behind(right_);
};

class EntityState {
public:
    static constexpr char exit_letter = 'B';

    explicit EntityState(Operands& operands)
        : EntityState(operands, *find_logical_operator(operands.operator_word())) {}

    bool holds(Run& run) const { return (state_.number(run) != 0) == wanted_; }
    bool holds_with_kinks(Run& run) const { return holds(run); }
    bool is_same_for_all(Run& run) const { return state_.inputs(run).is_same_for_all(); }

private:
    EntityState(Operands& operands, const LogicalOperator& op)
        : state_(operands.attribute(op.sna_class, 'A')), wanted_(op.wanted) {}

    Operand state_;
    bool wanted_;
};

// Another of the transaction's assembly set waits in a given ASSEMBLE, GATHER or MATCH.
class RelativeWaits {
public:
    static constexpr char exit_letter = 'B';

    explicit RelativeWaits(Operands& operands)
        : block_(operands.block('A')), wanted_(operands.operator_word() == "M") {}

    bool holds(Run& run) const {
        auto& block = run.entities.obtain<BlockEntity>(block_(run));
        run.chains.retry.read(block);
        return (block.meeting_of(run.subject()) != nullptr) == wanted_;
    }
    bool holds_with_kinks(Run& run) const { return holds(run); }
    static bool is_same_for_all(Run& /*run*/) { return false; }

private:
    Destination block_;
    bool wanted_;
};

std::unique_ptr<Block> make_gate(Operands& operands) {
    if (find_logical_operator(operands.operator_word()) != nullptr) {
        return std::make_unique<Conditional<EntityState>>(operands);
    }
    return std::make_unique<Conditional<RelativeWaits>>(operands);
}

}  // namespace

void add_condition_blocks(Language& language) {
    language.add_block<Conditional<Relation>>({"TEST", {"value", "reference", "[exit]"}, comparison_words()},
                                              BlockShape::diamond);
    language.add_block({"GATE", {"entity", "[exit]"}, logical_words({"M", "NM"})}, make_gate, BlockShape::diamond);
}

}  // namespace simrun::stdlib
