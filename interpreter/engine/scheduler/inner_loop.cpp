#include "engine/scheduler/inner_loop.hpp"

namespace simrun::engine {

bool try_next_choice(Run& run, Transaction& refused) {
    Choices& choices = refused.details().choices;
    if (choices.left-- > 0) {
        refused.next_block += choices.stride;
        return true;
    }
    refused.next_block = refused.current_block;
    run.chains.sleep(refused);
    return false;
}

}  // namespace simrun::engine
