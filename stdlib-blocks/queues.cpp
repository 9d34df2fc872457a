// Blocks that gather statistics in queues and tables.
#include "stdlib-blocks/queues.hpp"

#include "stdlib-blocks/blocks.hpp"
#include "stdlib-blocks/common.hpp"

namespace simrun {
namespace {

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
        run.scheduler.changed(table);
    }

private:
    Ref<Table> table_;
    Whole weight_;
};

}  // namespace

void add_queue_blocks(Language& language) {
    language.add_block<JoinQueue>({"QUEUE", {"queue", "[units]"}});
    language.add_block<DepartQueue>({"DEPART", {"queue", "[units]"}});
    language.add_block<Tabulate>({.verb = "TABULATE", .operands = {"table", "[weight]"}, .needs_transaction = false});
}

}  // namespace simrun
