#include "stdlib-blocks/shortcuts.hpp"

#include "compile/inner_loop.hpp"
#include "stdlib-blocks/blocks.hpp"
#include "stdlib-blocks/facilities.hpp"
#include "stdlib-blocks/queues.hpp"
#include "stdlib-blocks/timing.hpp"

namespace simrun {
namespace {

Step attempt_by_shortcut(const Block& block, Run& run, Transaction& active) {
    switch (block.shortcut()) {
    case Shortcut::generate:
        return static_cast<const Generate&>(block).attempt(run, active);
    case Shortcut::advance:
        return static_cast<const Advance&>(block).attempt(run, active);
    case Shortcut::terminate:
        return static_cast<const Terminate&>(block).attempt(run, active);
    case Shortcut::queue_one:
        return static_cast<const JoinQueue&>(block).attempt_with_one_unit(run, active);
    case Shortcut::depart_one:
        return static_cast<const DepartQueue&>(block).attempt_with_one_unit(run, active);
    case Shortcut::seize:
        return static_cast<const Seize&>(block).attempt(run, active);
    case Shortcut::release:
        return static_cast<const Release&>(block).attempt(run, active);
    default:
        return block.attempt(run, active);
    }
}

[[gnu::flatten]] Pause move_with_shortcuts(Run& run, Course& course) {
    return move_transactions<attempt_by_shortcut>(run, course);
}

}  // namespace

void add_shortcuts(Language& language) {
    language.inner_loop = move_with_shortcuts;
}

}  // namespace simrun
