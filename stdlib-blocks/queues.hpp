// QUEUE and DEPART. The inner loop inlines them.
#pragma once

#include "stdlib-blocks/common.hpp"
#include "stdlib-blocks/shortcuts.hpp"

namespace simrun {

template <void (Queue::*action)(Scheduler&, Transaction&, Units), Shortcut for_one_unit>
class QueueBlock final : public InlinedBlock<QueueBlock<action, for_one_unit>> {
public:
    explicit QueueBlock(Operands& operands)
        : queue_(operands.entity<Queue>('A')), units_(operands.whole('B', units_range, 1)) {
        if (units_.is_always(1)) {
            this->take_shortcut(for_one_unit);
        }
    }

    template <bool plainly>
    Step attempt_as(Run& run, Transaction& active) const {
        this->template admit<plainly>(run, active);
        Queue& queue = queue_(run);
        (queue.*action)(run.scheduler, active, plainly ? 1 : static_cast<Units>(units_(run)));
        return Step::moved;
    }

private:
    Ref<Queue> queue_;
    Whole units_;
};

using JoinQueue = QueueBlock<&Queue::join, Shortcut::queue>;
using DepartQueue = QueueBlock<&Queue::depart, Shortcut::depart>;

}  // namespace simrun
