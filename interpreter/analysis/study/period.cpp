#include "analysis/study/period.hpp"

#include "engine/graph/command.hpp"

namespace simrun::analysis {

std::optional<std::string> Period::shortfall(const Run& run) const {
    if (!warming_) {
        return std::nullopt;
    }
    return fmt::format("the run ended at time {:g}, before its warm-up of {:g} was over", run.now(), warmup_);
}

void Period::run_begins(Run& run) {
    // After a CLEAR the model warms up again.
    warming_ = warming_ || run.now() < warmup_;
}

void Period::alarm(Run& run) {
    run.reset();
    warming_ = false;
}

}  // namespace simrun::analysis
