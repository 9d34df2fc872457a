// Other blocks that decide where a transaction goes: LOOP, EXECUTE and DISPLACE.
#include "engine/entities/movement.hpp"
#include "engine/graph/operand.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class Loop final : public PassingBlock<Loop> {
public:
    explicit Loop(Operands& operands) : counter_(operands.parameter('A')), again_(operands.destination('B')) {}

    [[gnu::always_inline]] void act(Run& run, Transaction& active) const {
        Value& counter = parameter_of_active(run, counter_);
        update(run, counter, '-', Value::integer(1));
        if (counter.number() > 0) {
            again_.send(run, active);
        }
    }

private:
    Specifier counter_;
    Destination again_;
};

// The transaction tries the other block as its next. The mark brings it back below the EXECUTE when it gets in.
class Execute final : public Block {
public:
    explicit Execute(Operands& operands) : block_(operands.block('A')) { operands.info().may_go_anywhere(); }

    void prime(Run& run) const override { run.entities.obtain<BlockEntity>(location()).is_execute = true; }

    Step attempt(Run& run, Transaction& active) const override {
        admit(run, active);
        const BlockNumber block = block_(run);
        if (run.entities.obtain<BlockEntity>(block).is_execute) {
            fail("block {} is an EXECUTE too, and so cannot be executed", block);
        }
        active.next_block = block;
        active.set(executing);
        return go_on(run, active);
    }

private:
    Destination block_;
};

class Displace final : public PassingBlock<Displace> {
public:
    explicit Displace(Operands& operands)
        : number_(operands.quantity('A')),
          block_(operands.destination('B', Operands::For::others)),
          time_left_(operands.parameter('C')),
          exit_(operands.exit('D')) {
        operands.info().may_cut_service_short = true;
    }

    void act(Run& run, Transaction& active) const {
        if (Transaction* other = run.transactions.find(number_.whole(run))) {
            const BlockNumber block = block_(run);
            const EntityNumber parameter = parameter_if_any(run, time_left_);
            store_time_left(*other, parameter, displace(run, *other, block));
        } else {
            exit_.send(run, active);
        }
    }

private:
    Operand number_;
    Destination block_;
    Specifier time_left_;
    Destination exit_;
};

}  // namespace

void add_routing_blocks(Language& language) {
    language.add_block<Loop>({"LOOP", {"parameter", "[block]"}}, BlockShape::diamond);
    language.add_block<Execute>({"EXECUTE", {"block"}});
    language.add_block<Displace>({.verb = "DISPLACE",
                                  .operands = {"transaction", "block", "[parameter]", "[exit]"},
                                  .needs_transaction = false});
}

}  // namespace simrun::stdlib
