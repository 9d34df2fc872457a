// COUNT and SELECT: which entities of a numbered range pass a test.
#include "engine/graph/node.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class Search {
public:
    explicit Search(Operands& operands)
        : first_(operands.whole('B', {"the first number of the range", 1})),
          last_(operands.whole('C', {"the last number of the range", 1})),
          compare_(operands.operator_word()) {
        const std::string word = operands.operator_word();
        if (const LogicalOperator* logical = find_logical_operator(word)) {
            measure_ = of_candidate(*operands.language().attribute(logical->sna_class));
            reference_ = Operand::literal(Value::integer(logical->wanted ? 1 : 0));
            return;
        }
        measure_ = named_measure(operands);
        extreme_ = word == "MAX" ? 1 : word == "MIN" ? -1 : 0;
        if (extreme_ == 0) {
            operands.require('D', word);
            reference_ = operands.quantity('D');
        }
    }

    struct Found {
        EntityNumber first = 0;
        Count count = 0;
    };

    // Unless `counting`, it may stop at the first that passes.
    Found perform(Run& run, bool counting) const {
        const Count first = first_(run);
        const Count last = last_(run);
        if (last < first) {
            fail("the range of entities runs backwards, from {} to {}", first, last);
        }
        double reference = reference_.number(run);
        Found found;
        for (Count number = first; number <= last && (counting || extreme_ != 0 || found.count == 0); ++number) {
            run.call_guard.spend();
            run.candidate = static_cast<EntityNumber>(number);
            const double measure = measure_.number(run);
            if (extreme_ != 0 && (number == first || extreme_ * measure > extreme_ * reference)) {
                reference = measure;
                found = {};
            }
            if (compare_(measure, reference) && found.count++ == 0) {
                found.first = static_cast<EntityNumber>(number);
            }
        }
        return found;
    }

private:
    static Operand of_candidate(const Attribute& attribute) {
        return attribute.make({attribute.kind.noun, node([](Run& run) { return run.candidate; })});
    }

    static Operand named_measure(Operands& operands) {
        operands.require('E', operands.operator_word());
        for (const auto& [name, attribute] : operands.language().attributes()) {
            if (!attribute.stands_alone() && attribute.make && operands.says('E', name)) {
                return of_candidate(attribute);
            }
        }
        if (operands.given('E')) {
            operands.error('E', "this is not a class of SNA that can be searched",
                           "write the class alone, such as Q, S or FR");
        }
        return {};
    }

    IntegerOperand first_;
    IntegerOperand last_;
    Comparison compare_;
    Operand measure_;
    Operand reference_;
    int extreme_ = 0;  // 1 for MAX, -1 for MIN
};

class CountEntities final : public PassingBlock<CountEntities> {
public:
    explicit CountEntities(Operands& operands) : parameter_(operands.parameter('A')), search_(operands) {}

    void act(Run& run, Transaction& active) const {
        const EntityNumber parameter = parameter_(run);
        const Count count = search_.perform(run, true).count;
        active.parameters()[parameter] = Value::integer(static_cast<double>(count));
    }

private:
    Specifier parameter_;
    Search search_;
};

class Select final : public PassingBlock<Select> {
public:
    explicit Select(Operands& operands)
        : parameter_(operands.parameter('A')), search_(operands), exit_(operands.exit('F')) {}

    void act(Run& run, Transaction& active) const {
        const EntityNumber parameter = parameter_(run);
        const EntityNumber chosen = search_.perform(run, false).first;
        if (chosen == 0 && exit_.is_given()) {
            exit_.send(run, active);
        } else {
            active.parameters()[parameter] = Value::integer(chosen);
        }
    }

private:
    Specifier parameter_;
    Search search_;
    Destination exit_;
};

}  // namespace

void add_selection_blocks(Language& language) {
    const std::vector<std::string> words = logical_words(comparison_words({"MIN", "MAX"}));
    language.add_block<CountEntities>({"COUNT", {"parameter", "first", "last", "[reference]", "[SNA class]"}, words});
    language.add_block<Select>(
        {"SELECT", {"parameter", "first", "last", "[reference]", "[SNA class]", "[exit]"}, words});
}

}  // namespace simrun::stdlib
