// PLACE, and the two blocks through which transactions become tokens and tokens become transactions.
#include "engine/graph/node.hpp"
#include "engine/nets/tokens.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class Put final : public Block {
public:
    explicit Put(Operands& operands) : place_(operands.entity<nets::Place>('A')), exit_(operands.exit('B')) {
        BlockInfo& info = operands.info();
        info.falls_through = false;
        info.passage = Passage::on_condition;
        info.does({place_.specifier(), EntityUse::Action::puts_in});
        operands.net().fed.push_back(place_.specifier().name());
    }

    Step attempt(Run& run, Transaction& active) const override {
        nets::Place& place = place_(run);
        if (place.room() > 0) {
            if (location() == no_block && place.key != nullptr) {
                static_cast<void>(place.key->number(run));  // a typed PUT must fail before it leaves its block
            }
            admit(run, active);
            nets::deposit_from_block(run, place, active);
            return Step::parked;
        }
        if (exit_.is_given()) {
            admit(run, active);
            exit_.send(run, active);
            return go_on(run, active);
        }
        if (active.has(choosing)) {
            run.chains.retry.depend_on(place);
        } else {
            active.state = State::place_delay;
            active.holder = &place;
            place.delayed.push_behind_peers(active);
        }
        return Step::refused;
    }

private:
    Ref<nets::Place> place_;
    Destination exit_;
};

// The net's side of a TAKE block.
class Taking final : public nets::Rule {
public:
    explicit Taking(BlockNumber block) : block_(block) {}

    bool act(Run& run, nets::Transition& taker) const override {
        nets::Place& place = *taker.inputs.front();
        if (place.empty()) {
            return false;
        }
        if (nets::noting_reads(run, [&] { return is_occupied(run); })) {
            run.chains.watch(taker);
            return false;
        }
        place.claim();
        Transaction& token = place.remove_claimed(run.now());
        run.admit(token, block_);
        run.chains.make_ready(token);
        nets::offer_room(run, place);
        if (!place.empty()) {
            taker.make_ready();
        }
        return true;
    }

private:
    // Reading the counts for a condition slows every block a little, so it is done only if the block is occupied.
    [[nodiscard]] bool is_occupied(Run& run) const {
        return run.counts(block_).current() > 0 && run.read_counts(block_).current() > 0;
    }

    BlockNumber block_;
};

class Take final : public Block {
public:
    explicit Take(Operands& operands) {
        if (operands.is_typed()) {
            operands.error('A', "TAKE cannot be typed as a command", "put it in the model");
            return;
        }
        operands.info().is_source = true;
        operands.info().passage = Passage::all;
        operands.net().readers.push_back({.label = {no_name, operands.span('A')},
                                          .inputs = operands.names('A', nets::Place::kind),
                                          .outputs = {},
                                          .rule = std::make_shared<Taking>(operands.location()),
                                          .verb = "TAKE"});
    }

    Step attempt(Run& /*run*/, Transaction& /*active*/) const override {
        throw RunError("a transaction cannot enter a TAKE block",
                       "end the blocks above it with a PUT, a TERMINATE or a TRANSFER");
    }
};

void declare_place(Operands& operands) {
    const WrittenName label = operands.declared(kind_of<nets::Place>());
    const IntegerOperand capacity = operands.says('A', "ALL") ? IntegerOperand({}, {}, nets::Place::unlimited)
                                                              : operands.whole('A', {"the capacity", 1}, 1);
    Operand key;
    if (operands.says('B', "PR")) {
        key = node([](Run& run) { return -Count{run.subject().priority}; });
    } else if (operands.sna_class('B') == "P") {
        key = operands.value('B');
    } else if (operands.given('B') && !operands.says('B', "FIFO") && !operands.says('B', "LIFO")) {
        operands.error('B', "the order of a place must be FIFO, LIFO, PR or a parameter such as P$Due");
    }
    operands.net().places.push_back({label, capacity, operands.says('B', "LIFO"), key,
                                     operands.whole('C', {"the number of tokens", 0}),
                                     operands.given('A') ? operands.span('A') : Span{}});
}

}  // namespace

void add_places(Language& language) {
    language.add_declaration(
        {.verb = "PLACE", .operands = {"[capacity]", "[order]", "[tokens]"}, .needs_label = true, .extension = true},
        declare_place);
    language.add_block<Put>({.verb = "PUT", .operands = {"place", "[exit]"}, .extension = true});
    language.add_block<Take>({.verb = "TAKE", .operands = {"place"}, .extension = true});
}

}  // namespace simrun::stdlib
