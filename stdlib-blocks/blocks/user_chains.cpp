// LINK and UNLINK: waiting lines whose order the model chooses.
#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/graph/reference.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

double evaluate_for(Run& run, Transaction& member, const Operand& operand) {
    const ScopedValue as_if_active(run.active, &member);
    return operand.number(run);
}

class Link final : public Block {
public:
    explicit Link(Operands& operands) : chain_(operands.entity<UserChain>('A')), exit_(operands.exit('C')) {
        if (operands.says('B', "FIFO") || operands.says('B', "LIFO")) {
            order_ = operands.says('B', "FIFO") ? Order::fifo : Order::lifo;
        } else {
            order_ = operands.sna_class('B') == "P" ? Order::rising : Order::falling;
            key_ = operands.quantity('B');
            key_text_ = operands.text('B');
            by_age_ = operands.sna_class('B') == "M1";
        }
        BlockInfo& info = operands.info();
        info.falls_through = false;
        info.passage = Passage::on_condition;
        info.does({chain_.specifier(), EntityUse::Action::puts_in});
    }

    Step attempt(Run& run, Transaction& active) const override {
        admit(run, active);
        UserChain& chain = chain_(run);
        if (exit_.is_given() && !chain.link_flag) {
            exit_.send(run, active);
            chain.link_flag = true;
            return go_on(run, active);
        }
        if (order_ == Order::fifo || order_ == Order::lifo) {
            chain.insert(order_ == Order::fifo ? chain.end() : chain.begin(), active, run.now());
        } else {
            insert_by_key(run, chain, active);
        }
        run.chains.changed(chain);
        return Step::parked;
    }

private:
    enum class Order { fifo, lifo, rising, falling };

    // By the rule, it goes before the first member whose key is worse. An index tells where to begin looking for that.
    void insert_by_key(Run& run, UserChain& chain, Transaction& active) const {
        const double key = key_.number(run);
        const double rank = rank_for(active, key);
        const std::optional<Inputs> inputs = chain.is_long() ? lasting_inputs(run) : std::nullopt;
        const bool is_indexed = inputs && chain.is_indexed_by(key_text_, *inputs);
        Count walked = 0;
        const auto is_worse = [&](Transaction& member) {
            const double other = evaluate_for(run, member, key_);
            const bool worse = order_ == Order::rising ? key < other : key > other;
            walked += worse ? 0 : 1;
            return worse;
        };
        const auto place = std::find_if(is_indexed ? chain.place_for(rank) : chain.begin(), chain.end(), is_worse);
        if (is_indexed && walked == 0) {
            chain.insert_by_rank(active, rank, run.now());
            return;
        }
        chain.insert(place, active, run.now());
        if (inputs && chain.is_worth_an_index(walked)) {
            chain.make_index({key_text_, *inputs}, [&](Transaction& member) { return peek_at_rank(run, member); });
        }
    }

    // Nothing, unless the members keep their order for as long as these stay the same.
    std::optional<Inputs> lasting_inputs(Run& run) const {
        Inputs inputs = key_.inputs(run);
        const bool lasts = by_age_ || !(inputs.has_unknown || inputs.has_unlisted || inputs.has_clock());
        return lasts ? std::optional(std::move(inputs)) : std::nullopt;
    }

    [[nodiscard]] double rank_for(const Transaction& transaction, double key) const {
        return by_age_ ? transaction.mark_time : order_ == Order::rising ? key : -key;
    }

    // The rule may never come to evaluate this member's key, so that must leave no trace and be no error.
    std::optional<double> peek_at_rank(Run& run, Transaction& member) const {
        const ScopedValue as_if_active(run.active, &member);
        try {
            return rank_for(member, peek(run, key_).number());
        } catch (const RunError&) {
            return std::nullopt;
        }
    }

    Ref<UserChain> chain_;
    Order order_;
    Operand key_;
    std::string key_text_;
    bool by_age_ = false;
    Destination exit_;
};

class Unlink final : public PassingBlock<Unlink> {
public:
    explicit Unlink(Operands& operands)
        : chain_(operands.entity<UserChain>('A')),
          block_(operands.destination('B', Operands::For::others)),
          quota_(operands, 'C'),
          from_back_(operands.says('D', "BACK")),
          condition_(operands.sna_class('D') == "BV" ? operands.value('D') : Operand()),
          parameter_(from_back_ || condition_.is_given() ? Specifier() : operands.parameter('D')),
          compare_(operands.operator_word()),
          reference_(operands.value('E')),
          exit_(operands.exit('F')) {
        if (!operands.given('D')) {
            operands.info().does({chain_.specifier(), EntityUse::Action::takes_out});
        }
        if (!parameter_.is_given()) {
            operands.forbid('E', "with no parameter in D");
            if (operands.given('D') && !operands.operator_word().empty()) {
                operands.error('D', "UNLINK with BACK or a Boolean variable takes no operator");
            }
        }
    }

    void act(Run& run, Transaction& active) const {
        UserChain& chain = chain_(run);
        Quota::Tally tally = quota_.begin(run);
        const bool was_empty = chain.empty();
        const BlockNumber block = was_empty ? no_block : block_(run);
        const auto take_off = [&](Transaction& member) {
            chain.remove(member, run.now());
            member.next_block = block;
            run.chains.make_ready(member);
        };
        // A typed UNLINK that fails must move no transaction. In a model, each member is tested after those before it
        // have left.
        std::vector<Transaction*> postponed;
        if (!was_empty) {
            choose(run, chain, tally, [&](Transaction& member) {
                location() == no_block ? postponed.push_back(&member) : take_off(member);
            });
        }
        if (tally.fell_short()) {
            exit_.send(run, active);
        }
        for (Transaction* member : postponed) {
            take_off(*member);
        }
        if (was_empty) {
            chain.link_flag = false;
        } else if (tally.done > 0) {
            run.chains.changed(chain);
        }
    }

private:
    // The chain is not empty. `take` may remove the member that it is given.
    template <class Take>
    void choose(Run& run, UserChain& chain, Quota::Tally& tally, Take take) const {
        const double reference = reference_.number(run);
        auto next = from_back_ ? std::prev(chain.end()) : chain.begin();
        while (next != chain.end() && tally.is_below_limit()) {
            Transaction& member = *next;
            if (from_back_) {
                next = next == chain.begin() ? chain.end() : std::prev(next);
            } else {
                ++next;
            }
            if (matches(run, member, reference)) {
                take(member);
                ++tally.done;
            }
        }
    }

    bool matches(Run& run, Transaction& member, double reference) const {
        if (!parameter_.is_given()) {
            return !condition_.is_given() || evaluate_for(run, member, condition_) != 0;
        }
        const EntityNumber parameter = [&] {
            const ScopedValue as_if_active(run.active, &member);
            return parameter_(run);
        }();
        const double value = number_of(parameter_of(run, member, parameter), run);
        return compare_(
            value, reference_.is_given() ? reference : number_of(parameter_of(run, run.subject(), parameter), run));
    }

    Ref<UserChain> chain_;
    Destination block_;
    Quota quota_;
    bool from_back_;
    Operand condition_;
    Specifier parameter_;
    Comparison compare_;
    Operand reference_;
    Destination exit_;
};

}  // namespace

void add_user_chain_blocks(Language& language) {
    language.add_block<Link>({"LINK", {"chain", "order", "[exit]"}}, BlockShape::square_low);
    language.add_block<Unlink>({.verb = "UNLINK",
                                .operands = {"chain", "block", "[limit]", "[test]", "[reference]", "[exit]"},
                                .operator_words = comparison_words(),
                                .operator_optional = true,
                                .needs_transaction = false},
                               BlockShape::square_high);
}

}  // namespace simrun::stdlib
