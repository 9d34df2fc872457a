// QUEUE and DEPART. The inner loop inlines them.
#pragma once

#include "stdlib-blocks/common.hpp"
#include "stdlib-blocks/shortcuts.hpp"

namespace simrun {

template <void (Queue::*action)(Scheduler&, Transaction&, Units), Shortcut for_one_unit>
class QueueBlock final : public Block {
public:
    explicit QueueBlock(Operands& operands)
        : Block(operands.given('B') ? Shortcut::none : for_one_unit),
          queue_(operands.entity<Queue>('A')),
          units_(operands.whole('B', units_range, 1)) {}

    Step attempt(Run& run, Transaction& active) const override {
        admit(run, active);
        Queue& queue = queue_(run);
        (queue.*action)(run.scheduler, active, static_cast<Units>(units_(run)));
        return Step::moved;
    }

    Step attempt_with_one_unit(Run& run, Transaction& active) const {
        admit(run, active);
        (queue_(run).*action)(run.scheduler, active, 1);
        return Step::moved;
    }

private:
    Ref<Queue> queue_;
    Whole units_;
};

using JoinQueue = QueueBlock<&Queue::join, Shortcut::queue_one>;
using DepartQueue = QueueBlock<&Queue::depart, Shortcut::depart_one>;

}  // namespace simrun
