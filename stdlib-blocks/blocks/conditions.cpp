// TEST and GATE: a transaction passes if a condition holds, and otherwise takes the exit or waits.
#include <memory>
#include <type_traits>

#include "engine/graph/reference.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

// A change wakes all transactions that wait at a block, and most often all but a few fail again. Nothing changes
// between their tries, so what they have in common is read once. They would have read the same entities as the last one
// refused.
template <class Fails>
Count refuse_crowd(Run& run, BlockNumber block, Count most, Fails fails) {
    return run.chains.sleep_while(most, [=](Transaction& each) { return each.next_block == block && fails(each); });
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

    Count refuse_followers(Run& run, Count most) const override {
        if (same_for_all_) {
            return refuse_crowd(run, location(), most, [](const Transaction& /*any*/) { return true; });
        }
        if constexpr (requires { condition_.refuse_by_parameter(run, location(), most); }) {
            return condition_.refuse_by_parameter(run, location(), most);
        }
        return 0;
    }

private:
    bool holds_noting_reads(Run& run, const Transaction& active) const {
        const RetryChains::Recording recording(run.chains.retry, active);
        return condition_.holds(run);
    }

    Condition condition_;
    Destination exit_;
    bool same_for_all_ = condition_.is_same_for_all();
};

class Relation {
public:
    static constexpr char exit_letter = 'C';

    explicit Relation(Operands& operands)
        : compare_(operands.operator_word()), left_(side(operands, 'A')), right_(side(operands, 'B')) {}

    bool holds(Run& run) const {
        const double left = left_.number(run);
        const double right = right_.number(run);
        return toss_ ? toss_->holds(run, left, right, compare_) : compare_(left, right);
    }

    [[nodiscard]] bool is_same_for_all() const { return left_.is_same_for_all() && right_.is_same_for_all(); }

    // For a relation between a parameter and something that is the same for all.
    Count refuse_by_parameter(Run& run, BlockNumber block, Count most) const {
        const bool is_left = left_parameter_ != nullptr;
        if (!is_left && right_parameter_ == nullptr) {
            return 0;
        }
        const EntityNumber parameter = (is_left ? left_parameter_ : right_parameter_)->which(run);
        const double common = (is_left ? right_ : left_).number(run);
        const Comparison holds = is_left ? compare_ : compare_.mirrored();
        return refuse_crowd(run, block, most, [=](Transaction& follower) {
            const Value* own = follower.optional_details->parameters.find(parameter);
            return own != nullptr && own->is_number() && !holds(own->number(), common);
        });
    }

private:
    // Names of entities can be equal, but hardly less or greater.
    static Operand side(Operands& operands, char letter) {
        const bool identity = operands.operator_word() == "E" || operands.operator_word() == "NE";
        return identity ? operands.value(letter) : operands.quantity(letter);
    }

    Comparison compare_;
    Operand left_;
    Operand right_;
    std::optional<Toss> toss_ = Toss::between(left_, right_);
    // Each is null unless the other side is the same for all transactions.
    const ParameterRead* left_parameter_ = right_.is_same_for_all() ? ParameterRead::behind(left_) : nullptr;
    const ParameterRead* right_parameter_ = left_.is_same_for_all() ? ParameterRead::behind(right_) : nullptr;
};

class EntityState {
public:
    static constexpr char exit_letter = 'B';

    explicit EntityState(Operands& operands)
        : EntityState(operands, *find_logical_operator(operands.operator_word())) {}

    bool holds(Run& run) const { return (state_.number(run) != 0) == wanted_; }
    [[nodiscard]] bool is_same_for_all() const { return state_.is_same_for_all(); }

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
    static bool is_same_for_all() { return false; }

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
