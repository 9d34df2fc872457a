#include "stdlib-blocks/shortcuts.hpp"

#include "compile/inner_loop.hpp"
#include "stdlib-blocks/blocks.hpp"
#include "stdlib-blocks/facilities.hpp"
#include "stdlib-blocks/queues.hpp"
#include "stdlib-blocks/timing.hpp"

namespace simrun {
namespace {

template <class Inlined>
Step attempt_plainly(const Block& block, Run& run, Transaction& active) {
    return static_cast<const Inlined&>(block).template attempt_as<true>(run, active);
}

// None of these blocks sends a transaction elsewhere or makes it need care, so one look serves a whole row of them.
Step attempt_row(Run& run, Course& course, Transaction& active) {
    if (run.needs_care(active)) [[unlikely]] {
        return (*course.tried)->attempt(run, active);
    }
    for (const Block* const* tried = course.tried;; course.tried = ++tried) {
        const Block& block = **tried;
        Step step{};
        switch (block.shortcut()) {
        case Shortcut::none:
            return block.attempt(run, active);
        case Shortcut::generate:
            step = attempt_plainly<Generate>(block, run, active);
            break;
        case Shortcut::advance:
            step = attempt_plainly<Advance>(block, run, active);
            break;
        case Shortcut::terminate:
            step = attempt_plainly<Terminate>(block, run, active);
            break;
        case Shortcut::queue:
            step = attempt_plainly<JoinQueue>(block, run, active);
            break;
        case Shortcut::depart:
            step = attempt_plainly<DepartQueue>(block, run, active);
            break;
        case Shortcut::seize:
            step = attempt_plainly<Seize>(block, run, active);
            break;
        case Shortcut::release:
            step = attempt_plainly<Release>(block, run, active);
            break;
        default:
            __builtin_unreachable();
        }
        if (step != Step::moved || run.scheduler.may_outrank(active)) {
            return step;
        }
    }
}

[[gnu::flatten]] Pause move_with_shortcuts(Run& run, Course& course) {
    return move_transactions<attempt_row>(run, course);
}

}  // namespace

void add_shortcuts(Language& language) {
    language.inner_loop = move_with_shortcuts;
}

}  // namespace simrun
