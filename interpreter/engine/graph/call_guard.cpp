#include "engine/graph/call_guard.hpp"

#include <algorithm>

#include "engine/kernel/run_error.hpp"

namespace simrun::engine {

void CallGuard::nest() {
    spend();
    // Every call may hold a deeply nested expression, so the count alone would not protect the stack.
    const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
    stack_start_ = std::max(stack_start_, here);
    if (stack_start_ > here + max_stack_bytes_) {
        fail_too_deep(depth_);
    }
    deepen(1);
}

void CallGuard::check() const {
    stop_if_interrupted();
    if (left_ < 0) {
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
