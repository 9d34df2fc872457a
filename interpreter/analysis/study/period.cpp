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
    const Time until = run.settings.until.value_or(end_of_time);
    if (run.termination_count() == open_ended && run.now() >= until) {
        throw RunError(fmt::format("--until is {:g}, but the clock is already at {:g} when the last START begins",
                                   until, run.now()),
                       "--until is a reading of the clock, and not the length of the last run; give a later time");
    }
    // After a CLEAR the model warms up again.
    warming_ = warming_ || run.now() < warmup_;
}

void Period::alarm(Run& run) {
    run.reset();
    warming_ = false;
}

}  // namespace simrun::analysis
