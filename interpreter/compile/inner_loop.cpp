#include "compile/inner_loop.hpp"

namespace simrun {
namespace {

Step attempt_by_call(Run& run, Course& course, Transaction& active) {
    return (*course.tried)->attempt(run, active);
}

}  // namespace

bool try_next_choice(Run& run, Transaction& refused) {
    Choices& choices = refused.details().choices;
    if (choices.left-- > 0) {
        refused.next_block += choices.stride;
        return true;
    }
    refused.next_block = refused.current_block;
    run.scheduler.sleep(refused);
    return false;
}

Pause move_with_no_shortcuts(Run& run, Course& course) {
    return move_transactions<attempt_by_call>(run, course);
}

}  // namespace simrun
