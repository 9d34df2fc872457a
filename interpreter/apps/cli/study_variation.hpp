// --set and --warmup, for a single run.
#pragma once

#include "analysis/study/period.hpp"
#include "apps/cli/study_options.hpp"
#include "session/session.hpp"

namespace simrun::apps {

class RunVariation {
public:
    // Puts the overrides in `settings`, and runs the pilots of --warmup auto. Throws StudyError and StudyInterrupted.
    RunVariation(const Model& model, const StudyOptions& options, Settings& settings);

    [[nodiscard]] Time warmup() const { return warmup_; }

    void watch(Session& session) { session.observe(period_); }
    // Warns if the run has ended during its warm-up.
    void finish(Session& session) const;

private:
    Time warmup_;
    Period period_{0};
};

}  // namespace simrun::apps
