#include "engine/graph/call_guard.hpp"

#include "engine/kernel/run_error.hpp"

namespace simrun::engine {

void CallGuard::check() const {
    stop_if_interrupted();
    if (spent_ > limit_) {
        throw RunError(fmt::format("more than {} calls and loop iterations without the clock moving", limit_),
                       "look for a loop that never ends", Code::endless_loop);
    }
}

void CallGuard::fail_too_deep(int limit) {
    throw RunError(fmt::format("variables, functions and procedures are nested too deeply (the limit is {})", limit),
                   "this limit is fixed; look for a definition that refers to itself", Code::fixed_limit);
}

void CallGuard::fail_interrupted() {
    throw RunError("interrupted", {}, Code::interrupted);
}

}  // namespace simrun::engine
