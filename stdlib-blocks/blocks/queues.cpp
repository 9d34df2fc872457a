// Blocks that gather statistics in queues and tables.
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class JoinQueue final : public PassingBlock<JoinQueue> {
public:
    explicit JoinQueue(Operands& operands)
        : queue_(operands.entity<Queue>('A')), units_(operands.whole('B', units_range, 1)) {
        operands.info().takes(queue_, "DEPART", units_);
    }

    void act(Run& run, Transaction& active) const {
        Queue& queue = queue_(run);
        queue.join(run.chains, active, static_cast<Units>(units_(run)));
    }

private:
    Ref<Queue> queue_;
    IntegerOperand units_;
};

class DepartQueue final : public PassingBlock<DepartQueue> {
public:
    explicit DepartQueue(Operands& operands)
        : queue_(operands.entity<Queue>('A')), units_(operands.whole('B', units_range, 1)) {
        operands.info().gives_back(queue_, units_);
    }

    void act(Run& run, Transaction& active) const {
        Queue& queue = queue_(run);
        queue.depart(run.chains, active, static_cast<Units>(units_(run)));
    }

private:
    Ref<Queue> queue_;
    IntegerOperand units_;
};

class Tabulate final : public PassingBlock<Tabulate> {
public:
    explicit Tabulate(Operands& operands)
        : table_(operands.entity<Table>('A')), weight_(operands.whole('B', {"the weight", 1}, 1)) {}

    void act(Run& run, Transaction& /*active*/) const {
        Table& table = table_(run);
        const Count weight = weight_(run);
        if (!table.argument) {
            throw RunError(fmt::format("{} has no argument to record", table.describe()),
                           table.queue != nullptr ? "a QTABLE is filled by DEPART, and needs no TABULATE"
                                                  : "give its TABLE statement an operand A, such as M1");
        }
        table.record(table.argument->number(run), weight);
        run.chains.changed(table);
    }

private:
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
