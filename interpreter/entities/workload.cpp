#include "entities/workload.hpp"

#include "kernel/run_error.hpp"

namespace simrun {

void Workload::check() const {
    stop_if_interrupted();
    if (spent_ > limit_) {
        throw RunError(fmt::format("more than {} calls and turns of a loop without the clock moving", limit_),
                       "look for a loop that never ends, or raise the limit with --max-instant",
                       RunError::Cause::limit);
    }
}

void Workload::fail_too_deep() {
    throw RunError(
        fmt::format("variables, functions and procedures are nested too deeply (the limit is {})", max_depth),
        "this limit is fixed; look for a definition that refers to itself", RunError::Cause::limit);
}

void Workload::fail_interrupted() {
    throw RunError("interrupted", {}, RunError::Cause::interrupt);
}

}  // namespace simrun
