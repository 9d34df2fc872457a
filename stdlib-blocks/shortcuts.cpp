#include "stdlib-blocks/shortcuts.hpp"

#include "compile/inner_loop.hpp"
#include "stdlib-blocks/blocks.hpp"
#include "stdlib-blocks/facilities.hpp"
#include "stdlib-blocks/queues.hpp"
#include "stdlib-blocks/timing.hpp"

namespace simrun {
namespace {

// Attempts the block if it is of this kind. False if the transaction can then go no further.
template <Shortcut kind, class Inlined>
bool pass(Run& run, const Block* const*& tried, Course& course, Transaction& active, Step& step) {
    if ((*tried)->shortcut() != kind) {
        return true;
    }
    step = static_cast<const Inlined&>(**tried).template attempt_as<true>(run, active);
    if (step != Step::moved || run.scheduler.may_outrank(active)) {
        return false;
    }
    course.tried = ++tried;
    return true;
}

// None of these blocks sends a transaction elsewhere or makes it need care, so one look serves a whole row of them.
// They are in the order of a customer's life. A processor foresees a chain of such tests far better than a switch.
Step attempt_row(Run& run, Course& course, Transaction& active) {
    const Block* const* tried = course.tried;
    if (!run.needs_care(active)) [[likely]] {
        for (Step step{}; (*tried)->shortcut() != Shortcut::none;) {
            if (!(pass<Shortcut::generate, Generate>(run, tried, course, active, step) &&
                  pass<Shortcut::queue, JoinQueue>(run, tried, course, active, step) &&
                  pass<Shortcut::seize, Seize>(run, tried, course, active, step) &&
                  pass<Shortcut::depart, DepartQueue>(run, tried, course, active, step) &&
                  pass<Shortcut::advance, Advance>(run, tried, course, active, step) &&
                  pass<Shortcut::release, Release>(run, tried, course, active, step) &&
                  pass<Shortcut::terminate, Terminate>(run, tried, course, active, step))) {
                return step;
            }
        }
    }
    return (*tried)->attempt(run, active);
}

[[gnu::flatten]] Pause move_with_shortcuts(Run& run, Course& course) {
    return move_transactions<attempt_row>(run, course);
}

}  // namespace

void add_shortcuts(Language& language) {
    language.inner_loop = move_with_shortcuts;
}

}  // namespace simrun
