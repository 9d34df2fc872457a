// TEST and GATE: a transaction passes if a condition holds, and otherwise takes the exit or waits.
#include <memory>

#include "stdlib-blocks/blocks.hpp"
#include "stdlib-blocks/common.hpp"

namespace simrun {
namespace {

template <class Condition>
class Conditional final : public Block {
public:
    explicit Conditional(Operands& operands) : condition_(operands), exit_(operands.exit(Condition::exit_letter)) {}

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
        return Step::moved;
    }

private:
    bool holds_noting_reads(Run& run, const Transaction& active) const {
        const RetryChains::Recording recording(run.scheduler.retry, active);
        return condition_.holds(run);
    }

    Condition condition_;
    Destination exit_;
};

class Relation {
public:
    static constexpr char exit_letter = 'C';

    explicit Relation(Operands& operands)
        : compare_(operands.operator_word()), left_(side(operands, 'A')), right_(side(operands, 'B')) {}

    bool holds(Run& run) const {
        const double left = left_.number(run);
        return compare_(left, right_.number(run));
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
};

class EntityState {
public:
    static constexpr char exit_letter = 'B';

    explicit EntityState(Operands& operands)
        : EntityState(operands, *find_logical_operator(operands.operator_word())) {}

    bool holds(Run& run) const { return (state_.number(run) != 0) == wanted_; }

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
        run.scheduler.retry.read(block);
        return (block.meeting_of(run.subject()) != nullptr) == wanted_;
    }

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
    language.add_block<Conditional<Relation>>({"TEST", {"value", "reference", "[exit]"}, comparison_words()});
    language.add_block({"GATE", {"entity", "[exit]"}, logical_words({"M", "NM"})}, make_gate);
}

}  // namespace simrun
