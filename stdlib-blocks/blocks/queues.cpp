// Blocks that gather statistics in queues and tables.
#include "engine/graph/entity_block.hpp"
#include "engine/graph/traced_error.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class JoinQueue final : public EntityBlock<JoinQueue, Queue> {
public:
    explicit JoinQueue(Operands& operands)
        : EntityBlock(operands.entity<Queue>('A')), units_(operands.whole('B', units_range, 1)) {
        operands.info().takes(operand_a(), "DEPART", units_);
    }

    [[gnu::always_inline]] void act(Run& run, Transaction& active, Queue& queue) const {
        queue.join(run.chains, active, static_cast<Units>(units_(run)));
    }

    bool is_usual(const Transaction& active, const Queue& /*queue*/) const {
        return units_.is_always(1) && active.stay.queue == 0;
    }

private:
    IntegerOperand units_;
};

class DepartQueue final : public EntityBlock<DepartQueue, Queue> {
public:
    explicit DepartQueue(Operands& operands)
        : EntityBlock(operands.entity<Queue>('A')), units_(operands.whole('B', units_range, 1)) {
        operands.info().gives_back(operand_a(), units_);
    }

    [[gnu::always_inline]] void act(Run& run, Transaction& active, Queue& queue) const {
        queue.depart(run.chains, active, static_cast<Units>(units_(run)));
    }

    bool is_usual(const Transaction& active, const Queue& queue) const {
        return units_.is_always(1) && active.stay.queue == queue.number() && !queue.has_tables() &&
               queue.occupancy().content() > 0;
    }

private:
    IntegerOperand units_;
};

class Tabulate final : public PassingBlock<Tabulate> {
public:
    explicit Tabulate(Operands& operands)
        : table_(operands.entity<Table>('A')), weight_(operands.whole('B', {"the weight", 1}, 1)) {}

    [[gnu::always_inline]] void act(Run& run, Transaction& /*active*/) const {
        Table& table = table_(run);
        const Count weight = weight_(run);
        if (!table.argument) {
            fail_without_argument(table);
        }
        const double value = table.argument->number(run);
        weight == 1 ? table.record(value, 1) : table.record(value, weight);
        run.chains.changed(table);
    }

private:
    [[noreturn]] static void fail_without_argument(const Table& table) {
        throw RunError(fmt::format("{} has no argument to record", table.describe()),
                       table.queue != nullptr ? "a QTABLE is filled by DEPART, and needs no TABULATE"
                                              : "give its TABLE statement an operand A, such as M1");
    }

    Ref<Table> table_;
    IntegerOperand weight_;
};

}  // namespace

void add_queue_blocks(Language& language) {
    language.add_block<JoinQueue>({"QUEUE", {"queue", "[units]"}}, BlockShape::circle_low);
    language.add_block<DepartQueue>({"DEPART", {"queue", "[units]"}}, BlockShape::circle_high);
    language.add_block<Tabulate>({.verb = "TABULATE", .operands = {"table", "[weight]"}, .needs_transaction = false},
                                 BlockShape::histogram);
}

}  // namespace simrun::stdlib
