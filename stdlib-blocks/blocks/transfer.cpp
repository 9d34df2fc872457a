// TRANSFER, in its nine modes. An omitted destination is the next block.
#include <cmath>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "engine/graph/node.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class Jump final : public PassingBlock<Jump> {
public:
    explicit Jump(Operands& operands) : block_(operands.destination('B')) {
        if (operands.given('C')) {
            operands.warn('C', "with no mode in A, TRANSFER always goes to B and never here",
                          "for a random choice, put a probability before the first comma");
        }
    }

    void act(Run& run, Transaction& active) const { block_.send(run, active); }
    bool is_usual(const Run& /*run*/, const Transaction& /*active*/) const { return block_.known() != no_block; }

private:
    Destination block_;
};

// The modes that choose between B and C.
class Fork {
protected:
    explicit Fork(Operands& operands) : first_(operands.destination('B')), second_(operands.destination('C')) {}

    Destination first_;
    Destination second_;
};

// The random number is in thousandths. A probability of 1 or more is in thousandths already.
class RandomFork final : public PassingBlock<RandomFork>, Fork {
public:
    explicit RandomFork(Operands& operands)
        : Fork(operands), share_(operands.quantity('A')), is_written_whole_(operands.is_whole_number('A')) {
        std::vector<Successor>& ways = operands.info().successors;
        ways[ways.size() - 2].share = probability_of(false);
        ways.back().share = probability_of(true);
        if (const double thousandths = in_thousandths(share_.constant());
            thousandths >= 2 && thousandths <= 1000 && first_.is_fixed() && second_.is_fixed()) {
            last_for_second_ = static_cast<std::uint32_t>(std::ceil(thousandths)) - 1;
            is_in_doubt_ = std::ceil(thousandths) != thousandths;
        }
        if (!operands.given('B') && !operands.given('C')) {
            operands.warn('A', "this TRANSFER has no destination, so every transaction goes to the next block",
                          "to jump to a label, put a comma before it");
        } else if (share_.is_constant()) {
            warn_of_mistakes(operands, share_.constant());
        }
    }

    [[gnu::always_inline]] void act(Run& run, Transaction& active) const {
        if (last_for_second_ == 0) [[unlikely]] {
            choose_by_computing(run, active);
            return;
        }
        const std::uint32_t drawn = run.transfer_stream.below(1000);
        const bool takes_second = is_in_doubt_ && drawn == last_for_second_ ? happens(run, share_.constant(), drawn)
                                                                            : drawn <= last_for_second_;
        if (const BlockNumber block = (takes_second ? second_ : first_).known(); block != no_block) {
            active.next_block = block;
        }
    }

    bool is_usual(const Run& run, const Transaction& /*active*/) const {
        return last_for_second_ != 0 && !is_in_doubt_ && run.transfer_stream.is_plain();
    }

private:
    [[gnu::noinline]] void choose_by_computing(Run& run, Transaction& active) const {
        const double share = share_.number(run);
        if (share < 0 || share >= 1001) {
            fail("the probability is {:g}, but must be from 0 to 1, or in thousandths up to 1000", share);
        }
        const double first = first_.candidate(run, active);
        const double second = second_.candidate(run, active);
        const bool takes_second = share > 0 && happens(run, share, run.transfer_stream.below(1000));
        if ((takes_second ? second_ : first_).is_given()) {
            active.next_block = checked_block(run, takes_second ? second : first);
        }
    }

    // For the block graph: the probability of going to C, or else to B.
    [[nodiscard]] Operand probability_of(bool second) const {
        const auto convert = [second, is_whole = is_written_whole_](double share) {
            const double chance = share < 1 || (share == 1 && !is_whole) ? share : share / 1000;
            return second ? chance : 1 - chance;
        };
        const auto mean = [convert, share = share_](Means& means) {
            const std::optional<double> known = constant_of(means.of(share));
            return known && *known >= 0 && *known <= 1000 ? std::optional(Mean{convert(*known)}) : std::nullopt;
        };
        return node([convert, share = share_](Run& run) { return convert(share.number(run)); }, {}, mean);
    }

    static double in_thousandths(double share) { return share < 1 ? 1000 * share : share; }

    [[gnu::noinline]] bool happens(Run& run, double share, double drawn) const {
        const double thousandths = in_thousandths(share);
        // Only in the thousandth that the probability ends in are more digits needed.
        if (thousandths < 2 || (drawn < thousandths && thousandths < drawn + 1)) [[unlikely]] {
            return happens_finely(run, share, drawn, thousandths);
        }
        return drawn < thousandths;
    }

    [[gnu::noinline]] bool happens_finely(Run& run, double share, double drawn, double thousandths) const {
        constexpr double rounding = 1e-9;
        const bool is_certain = share >= 1 && share < 1 + rounding && !is_written_whole_;
        const bool right = is_certain || drawn + run.transfer_stream.further_digits() < thousandths;
        const double in_world = share < 1 ? std::ceil(thousandths) : std::trunc(share);
        const auto cause = is_certain ? WorldFaults::Cause::certainty : WorldFaults::Cause::thousandths;
        return run.world_faults.choose(cause, drawn < in_world, right, [&]() -> WorldFault {
            return {fmt::format("GPSS World takes the probability {:.15g} as {}",
                                is_certain || share < 1 ? share : share / 1000, in_world / 1000),
                    "simrun uses it as it is given"};
        });
    }

    void warn_of_mistakes(Operands& operands, double share) const {
        if (share == 0 && operands.given('B') && operands.word('B').empty() &&
            (operands.given('C') || operands.given('D'))) {
            operands.warn('A', "the probability is 0, so every transaction goes to the block numbered by operand B",
                          "a comma separates operands; write a decimal number with a point, as in 0.3");
        } else if (share == 1 && is_written_whole_) {
            operands.warn('A', "a whole number here is in thousandths, so this is 0.001",
                          "to send every transaction to a block, write 1.0, or leave the probability out: "
                          "TRANSFER ,Label");
        }
    }

    Operand share_;
    bool is_written_whole_;
    // The highest draw that may lead to C, if the operands are known and that is not 0. That halves the block.
    std::uint32_t last_for_second_ = 0;
    bool is_in_doubt_ = false;  // that draw needs more digits
};

class DelayFork final : public PassingBlock<DelayFork>, Fork {
public:
    explicit DelayFork(Operands& operands) : Fork(operands) {}

    void act(Run& run, Transaction& active) const {
        const Destination& block = active.delayed ? second_ : first_;
        active.delayed = false;
        block.send(run, active);
    }
};

void check_order(BlockNumber first, BlockNumber last) {
    if (last < first) {
        fail("the range of blocks runs backwards, from {} to {}", first, last);
    }
}

// BOTH and ALL. The block only lays out the choices; the scheduler tries them in turn, and sends the transaction back
// here, still `choosing`, if all refuse it.
class FirstToAdmit final : public Block, Fork {
public:
    explicit FirstToAdmit(Operands& operands)
        : Fork(operands), both_(operands.says('A', "BOTH")), stride_(operands.whole('D', {"the increment", 1}, 1)) {
        operands.info().passage = Passage::on_condition;
        if (operands.is_typed()) {
            operands.error('A', "this mode waits in its block, so it cannot be typed as a command");
        } else if (!both_) {
            operands.info().may_go_anywhere();
        }
    }

    Step attempt(Run& run, Transaction& active) const override {
        if (!active.has(choosing) || active.current_block != location()) {
            admit(run, active);
        }
        const auto [first, choices] = lay_out(run);
        active.details().choices = choices;
        run.chains.retry.forget_reads();
        active.set(choosing);
        active.next_block = first;
        return go_on(run, active);
    }

    Count refuse_followers(Run& run, Count most) const override {
        if (!first_.is_fixed() || !second_.is_fixed() || !stride_.is_known()) {
            return 0;
        }
        const auto [first, choices] = lay_out(run);
        for (BlockNumber choice = 0; choice <= choices.left; ++choice) {
            if (!run.blocks[first + choice * choices.stride]->refuses_all(run)) {
                return 0;
            }
        }
        const Count attempts_each = 2 + choices.left;
        return attempts_each * run.chains.sleep_while(most / attempts_each, [this](const Transaction& each) {
            return each.has(choosing) && each.current_block == location() && each.next_block == location();
        });
    }

private:
    // The first destination, and the rest.
    std::pair<BlockNumber, Choices> lay_out(Run& run) const {
        const BlockNumber first = first_.is_given() ? first_(run) : location() + 1;
        const BlockNumber last = second_.is_given() ? second_(run) : both_ ? location() + 1 : first;
        if (both_) {
            return {first, {1, last - first}};
        }
        check_order(first, last);
        const auto stride = static_cast<BlockNumber>(stride_(run));
        return {first, {(last - first) / stride, stride}};
    }

    bool both_;
    IntegerOperand stride_;
};

class Pick final : public PassingBlock<Pick>, Fork {
public:
    explicit Pick(Operands& operands) : Fork(operands) { operands.info().may_go_anywhere(); }

    void act(Run& run, Transaction& active) const {
        const BlockNumber first = checked_block(run, first_.candidate(run, active));
        const BlockNumber last = checked_block(run, second_.candidate(run, active));
        check_order(first, last);
        active.next_block = first + static_cast<BlockNumber>(run.transfer_stream.below(last - first + 1));
    }
};

// FN and P.
class ComputedJump final : public PassingBlock<ComputedJump> {
public:
    explicit ComputedJump(Operands& operands)
        : base_(operands.attribute(operands.word('A'), 'B')), offset_(operands.quantity('C')) {
        operands.require('B', "in this mode");
        operands.info().may_go_anywhere();
    }

    void act(Run& run, Transaction& active) const {
        const double base = std::trunc(base_.number(run));
        active.next_block = checked_block(run, base + std::trunc(offset_.number(run)));
    }

private:
    Operand base_;
    Operand offset_;
};

class SubroutineCall final : public PassingBlock<SubroutineCall> {
public:
    explicit SubroutineCall(Operands& operands) : block_(operands.destination('B')), caller_(operands.parameter('C')) {
        operands.require('C', "in mode SBR");
    }

    void act(Run& run, Transaction& active) const {
        block_.send(run, active);
        active.parameters()[caller_(run)] = Value::integer(active.current_block);
    }

private:
    Destination block_;
    Specifier caller_;
};

std::unique_ptr<Block> make_transfer(Operands& operands) {
    operands.info().falls_through = false;
    if (!operands.given('A')) {
        return std::make_unique<Jump>(operands);
    }
    if (operands.says('A', "BOTH") || operands.says('A', "ALL")) {
        return std::make_unique<FirstToAdmit>(operands);
    }
    if (operands.says('A', "FN") || operands.says('A', "P")) {
        return std::make_unique<ComputedJump>(operands);
    }
    if (operands.says('A', "PICK")) {
        return std::make_unique<Pick>(operands);
    }
    if (operands.says('A', "SBR")) {
        return std::make_unique<SubroutineCall>(operands);
    }
    if (operands.says('A', "SIM")) {
        return std::make_unique<DelayFork>(operands);
    }
    return std::make_unique<RandomFork>(operands);
}

}  // namespace

void add_transfer_block(Language& language) {
    language.add_block({"TRANSFER", {"[mode]", "[block]", "[other block]", "[increment]"}}, make_transfer,
                       BlockShape::diamond);
}

}  // namespace simrun::stdlib
