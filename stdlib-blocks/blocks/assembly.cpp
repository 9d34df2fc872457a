// Blocks that copy a transaction, and bring the members of its assembly set together again.
#include <vector>

#include "engine/entities/movement.hpp"
#include "engine/graph/operand.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class Split final : public PassingBlock<Split> {
public:
    explicit Split(Operands& operands)
        : copies_(operands.whole('A', {"the number of copies", 0})),
          block_(operands.destination('B', Operands::For::others)),
          serial_(operands.parameter('C')) {
        operands.info().makes_copies = true;
    }

    void act(Run& run, Transaction& parent) const {
        const Count copies = copies_(run);
        const EntityNumber serial = parameter_if_any(run, serial_);
        if (serial != 0) {
            update(run, parent.parameters()[serial], '+', Value::integer(1));
        }
        const bool looks_ahead = location() == no_block && block_.is_given() && block_.known() == no_block;
        const auto blocks = looks_ahead ? destinations(run, parent, copies, serial) : std::vector<BlockNumber>();
        for (Count made = 1; made <= copies; ++made) {
            Transaction& copy = copy_of(run, parent);
            run.chains.make_ready(copy);
            if (serial != 0) {
                update(run, copy.parameters()[serial], '+', Value::integer(static_cast<double>(made)));
            }
            if (looks_ahead) {
                copy.next_block = blocks[made - 1];
            } else {
                const ScopedValue for_the_copy(run.active, &copy);
                block_.send(run, copy);
            }
        }
    }

private:
    // A typed SPLIT that fails must leave no copy, so the operands are first tried on the parent, before any copy is
    // made.
    std::vector<BlockNumber> destinations(Run& run, Transaction& parent, Count copies, EntityNumber serial) const {
        const ScopedValue restored(parent.parameters(), parent.parameters());
        std::vector<BlockNumber> blocks;
        for (Count made = 1; made <= copies; ++made) {
            run.call_guard.spend();
            if (serial != 0) {
                update(run, parent.parameters()[serial], '+', Value::integer(1));
            }
            blocks.push_back(block_(run));
        }
        return blocks;
    }

    IntegerOperand copies_;
    Destination block_;
    Specifier serial_;
};

// A preempted transaction may not leave these blocks until it has its facilities back.
void release(Run& run, BlockEntity& block, Transaction& waiter) {
    block.remove(waiter);
    if (waiter.preempted) {
        waiter.state = State::held;
    } else {
        run.chains.make_ready(waiter);
    }
}

Step pass_on(Transaction& active) {
    if (!active.preempted) {
        return Step::moved;
    }
    active.state = State::held;
    return Step::parked;
}

// ASSEMBLE keeps the first of a set to arrive, and GATHER keeps them all.
template <bool keeps_all>
class Collect final : public Block {
public:
    explicit Collect(Operands& operands) : count_(operands.whole('A', {"the count", 1})) {
        operands.info().passage = keeps_all ? Passage::with_relatives : Passage::one_of_a_set;
    }

    Step attempt(Run& run, Transaction& active) const override {
        admit(run, active);
        auto& here = run.entities.obtain<BlockEntity>(active.current_block);
        if (BlockEntity::Meeting* meeting = here.meeting_of(active)) {
            join(run, here, *meeting, active);
        } else if (const Count count = count_(run); count > 1) {
            here.wait(active).missing = count - 1;
        } else {
            return pass_on(active);
        }
        run.chains.changed(here);
        return Step::parked;
    }

private:
    static void join(Run& run, BlockEntity& here, BlockEntity::Meeting& meeting, Transaction& active) {
        if (keeps_all) {
            here.wait(active);
        } else {
            destroy(run, active);
        }
        if (--meeting.missing == 0) {
            for (std::size_t left = meeting.waiting.size(); left > 0; --left) {
                release(run, here, meeting.waiting.front());
            }
        }
    }

    IntegerOperand count_;
};

class Match final : public Block {
public:
    explicit Match(Operands& operands) : partner_(operands.block('A')) {
        operands.info().passage = Passage::with_relatives;
    }

    void prime(Run& run) const override { run.entities.obtain<BlockEntity>(location()).is_match = true; }

    Step attempt(Run& run, Transaction& active) const override {
        admit(run, active);
        auto& partner = run.entities.obtain<BlockEntity>(partner_(run));
        if (!partner.is_match) {
            fail("the partner, block {}, is not a MATCH block", partner.number());
        }
        if (BlockEntity::Meeting* meeting = partner.meeting_of(active)) {
            release(run, partner, meeting->waiting.front());
            run.chains.changed(partner);
            return pass_on(active);
        }
        auto& here = run.entities.obtain<BlockEntity>(active.current_block);
        here.wait(active);
        run.chains.changed(here);
        return Step::parked;
    }

private:
    Destination partner_;
};

class Adopt final : public PassingBlock<Adopt> {
public:
    explicit Adopt(Operands& operands) : set_(operands.whole('A', {"the assembly set", 1, largest_count})) {}

    void act(Run& run, Transaction& active) const { run.transactions.adopt(active, set_(run)); }

private:
    IntegerOperand set_;
};

}  // namespace

void add_assembly_blocks(Language& language) {
    language.add_block<Split>({"SPLIT", {"copies", "[block]", "[parameter]"}}, BlockShape::widening);
    language.add_block<Collect<false>>({"ASSEMBLE", {"count"}}, BlockShape::narrowing);
    language.add_block<Collect<true>>({"GATHER", {"count"}}, BlockShape::narrowing);
    language.add_block<Match>({"MATCH", {"partner"}});
    language.add_block<Adopt>({"ADOPT", {"set"}});
}

}  // namespace simrun::stdlib
