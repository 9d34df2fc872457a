// Blocks that keep groups of numbers and of transactions, and examine or change the transactions in a group.
#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <memory>

#include "engine/entities/movement.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

// A member's priority, or one of its parameters.
class Trait {
public:
    static constexpr EntityNumber priority = 0;

    Trait(Operands& operands, char letter)
        : given_(operands.given(letter)),
          parameter_(operands.says(letter, "PR") ? Specifier() : operands.parameter(letter)) {}

    [[nodiscard]] bool is_given() const { return given_; }
    EntityNumber which(Run& run) const { return parameter_.is_given() ? parameter_(run) : priority; }

    static Value of(const Run& run, Transaction& member, EntityNumber which) {
        return which == priority ? Value::integer(member.priority) : parameter_of(run, member, which);
    }

private:
    bool given_;
    Specifier parameter_;
};

// The test that REMOVE, ALTER and SCAN apply to members. With no attribute to test, all pass.
class Filter {
public:
    using Members = boost::container::small_vector<Transaction*, 8>;

    Filter(Operands& operands, char trait, char reference)
        : trait_(operands, trait),
          reference_(operands.value(reference)),
          compare_(operands.operator_word()),
          extreme_(operands.operator_word() == "MAX"   ? 1
                   : operands.operator_word() == "MIN" ? -1
                                                       : 0) {
        if (extreme_ != 0) {
            operands.require(trait, operands.operator_word());
            operands.forbid(reference, operands.operator_word());
        } else if (operands.given(reference)) {
            operands.require(trait, "with a reference");
        }
    }

    [[nodiscard]] bool lacks_reference() const { return trait_.is_given() && extreme_ == 0 && !reference_.is_given(); }

    // In order of joining, up to the tally's limit.
    Members matches(Run& run, const TransactionGroup& group, Quota::Tally& tally) const {
        const EntityNumber which = trait_.which(run);
        const double reference = extreme_ != 0 ? extreme_in(run, group, which) : reference_.number(run);
        Members found;
        for (auto member = group.begin(); member != group.end() && tally.is_below_limit(); ++member) {
            if (!trait_.is_given() || compare_(number_of(Trait::of(run, **member, which), run), reference)) {
                found.push_back(*member);
                ++tally.done;
            }
        }
        return found;
    }

private:
    double extreme_in(Run& run, const TransactionGroup& group, EntityNumber which) const {
        double best = std::numeric_limits<double>::lowest();
        for (Transaction* member : group) {
            best = std::max(best, extreme_ * number_of(Trait::of(run, *member, which), run));
        }
        return extreme_ * best;
    }

    Trait trait_;
    Operand reference_;
    Comparison compare_;
    int extreme_;  // 1 for MAX, -1 for MIN
};

// A number and its numeric group or, if no number is given, the active transaction and its group.
class Membership {
public:
    Membership(Operands& operands, char number) : number_(operands.value(number)) {
        if (number_.is_given()) {
            numbers_ = operands.entity<NumericGroup>('A');
        } else {
            transactions_ = operands.entity<TransactionGroup>('A');
        }
    }

    // Calls `action` with the group and the number or transaction.
    template <class Action>
    bool apply(Run& run, Action action) const {
        if (!number_.is_given()) {
            return action(transactions_(run), run.subject());
        }
        NumericGroup& group = numbers_(run);
        const double number = number_.number(run) + 0.0;  // -0 is 0
        return action(group, number);
    }

private:
    Operand number_;
    Ref<NumericGroup> numbers_;
    Ref<TransactionGroup> transactions_;
};

class Join final : public PassingBlock<Join> {
public:
    explicit Join(Operands& operands) : membership_(operands, 'B') {}

    void act(Run& run, Transaction& /*active*/) const {
        membership_.apply(run, [&run](auto& group, auto& member) {
            group.add(member);
            run.chains.changed(group);
            return true;
        });
    }

private:
    Membership membership_;
};

class Examine final : public PassingBlock<Examine> {
public:
    explicit Examine(Operands& operands) : membership_(operands, 'B'), exit_(operands.exit('C')) {}

    void act(Run& run, Transaction& active) const {
        if (!membership_.apply(run, [](auto& group, auto& member) { return group.contains(member); })) {
            exit_.send(run, active);
        }
    }

private:
    Membership membership_;
    Destination exit_;
};

class RemoveOne final : public PassingBlock<RemoveOne> {
public:
    explicit RemoveOne(Operands& operands) : membership_(operands, 'C'), exit_(operands.exit('F')) {
        for (const char letter : {'B', 'D', 'E'}) {
            operands.forbid(letter, "with a number in C");
        }
    }

    void act(Run& run, Transaction& active) const {
        membership_.apply(run, [&](auto& group, auto& member) {
            if (!group.remove(member)) {
                exit_.send(run, active);
            }
            run.chains.changed(group);
            return true;
        });
    }

private:
    Membership membership_;
    Destination exit_;
};

class RemoveMatching final : public PassingBlock<RemoveMatching> {
public:
    explicit RemoveMatching(Operands& operands)
        : group_(operands.entity<TransactionGroup>('A')),
          quota_(operands, 'B'),
          filter_(operands, 'D', 'E'),
          exit_(operands.exit('F')) {
        if (filter_.lacks_reference()) {
            operands.require('E', "with a test");
        }
    }

    void act(Run& run, Transaction& active) const {
        TransactionGroup& group = group_(run);
        Quota::Tally tally = quota_.begin(run);
        const Filter::Members members = filter_.matches(run, group, tally);
        if (tally.fell_short()) {
            exit_.send(run, active);
        }
        for (Transaction* member : members) {
            group.remove(*member);
            run.chains.changed(group);
        }
    }

private:
    Ref<TransactionGroup> group_;
    Quota quota_;
    Filter filter_;
    Destination exit_;
};

std::unique_ptr<Block> make_remove(Operands& operands) {
    if (operands.given('C') || (!operands.given('B') && !operands.given('D') && !operands.given('E'))) {
        return std::make_unique<RemoveOne>(operands);
    }
    return std::make_unique<RemoveMatching>(operands);
}

class Alter final : public PassingBlock<Alter> {
public:
    explicit Alter(Operands& operands)
        : group_(operands.entity<TransactionGroup>('A')),
          quota_(operands, 'B'),
          target_(operands, 'C'),
          value_(operands.value('D')),
          filter_(operands, 'E', 'F'),
          exit_(operands.exit('G')) {
        if (filter_.lacks_reference()) {
            operands.require('F', "with a test");
        }
    }

    void act(Run& run, Transaction& active) const {
        const TransactionGroup& group = group_(run);
        Quota::Tally tally = quota_.begin(run);
        const EntityNumber target = target_.which(run);
        const Value value = value_.value(run);
        const Filter::Members members = filter_.matches(run, group, tally);
        if (tally.fell_short()) {
            exit_.send(run, active);
        }
        for (Transaction* member : members) {
            if (target == Trait::priority) {
                change_priority(run, *member, static_cast<Priority>(priority_range.check(number_of(value, run))));
            } else {
                change_parameter(run, *member, target, value);
            }
        }
    }

private:
    Ref<TransactionGroup> group_;
    Quota quota_;
    Trait target_;
    Operand value_;
    Filter filter_;
    Destination exit_;
};

class Scan final : public PassingBlock<Scan> {
public:
    explicit Scan(Operands& operands)
        : group_(operands.entity<TransactionGroup>('A')),
          filter_(operands, 'B', 'C'),
          source_(operands, 'D'),
          target_(operands.parameter('E')),
          exit_(operands.exit('F')) {
        if (operands.given('D') || operands.given('E')) {
            operands.require('D', "with a parameter in E");
            operands.require('E', "with something to fetch");
        }
    }

    void act(Run& run, Transaction& active) const {
        Quota::Tally one{1};
        const Filter::Members found = filter_.matches(run, group_(run), one);
        if (found.empty()) {
            exit_.send(run, active);
        } else if (source_.is_given()) {
            Value fetched = Trait::of(run, *found.front(), source_.which(run));
            active.parameters()[target_(run)] = std::move(fetched);
        }
    }

private:
    Ref<TransactionGroup> group_;
    Filter filter_;
    Trait source_;
    Specifier target_;
    Destination exit_;
};

Signature with_test(std::string verb, std::vector<std::string> operands) {
    return {.verb = std::move(verb),
            .operands = std::move(operands),
            .operator_words = comparison_words({"MIN", "MAX"}),
            .operator_optional = true};
}

}  // namespace

void add_group_blocks(Language& language) {
    language.add_block<Join>({.verb = "JOIN", .operands = {"group", "[number]"}, .needs_transaction = false});
    language.add_block<Examine>({"EXAMINE", {"group", "[number]", "exit"}});
    language.add_block(with_test("REMOVE", {"group", "[limit]", "[number]", "[test]", "[reference]", "[exit]"}),
                       make_remove);
    language.add_block<Alter>(
        with_test("ALTER", {"group", "[limit]", "attribute", "value", "[test]", "[reference]", "[exit]"}));
    language.add_block<Scan>(
        with_test("SCAN", {"group", "[test]", "[reference]", "[attribute]", "[parameter]", "[exit]"}));
}

}  // namespace simrun::stdlib
