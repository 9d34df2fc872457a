// What the options attach to a single run: a warm-up and a trace.
#pragma once

#include <memory>
#include <optional>

#include "analysis/study/warmup.hpp"
#include "apps/options/options.hpp"
#include "apps/platform/file_io.hpp"
#include "output/trace/tracer.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// --set and --warmup.
class RunVariation {
public:
    // Puts the overrides in `settings`, and runs the pilots of --warmup auto. Throws StudyError and StudyInterrupted.
    RunVariation(const Program& model, const StudyOptions& options, Settings& settings);

    [[nodiscard]] Time warmup() const { return warmup_; }

    void watch(Session& session) { session.observe(period_ = Period(warmup_)); }
    // Warns if the run has ended during its warm-up.
    void finish(Session& session) const;

private:
    Time warmup_ = 0;
    Period period_{0};
};

// The trace, if one is asked for, from its options to its file.
class TraceRun {
public:
    // Throws BadRequest if the options do not fit the model, and FileError if the file cannot be made.
    TraceRun(const Program& model, const Options& options);

    void watch(Session& session);
    // The run begins again. A file forgets what it has been given, which a screen or a pipe cannot do.
    void discard();
    // Puts the file in place.
    void finish();

private:
    const Program& model_;
    const Options& options_;
    TraceFilter filter_;
    std::optional<AtomicFile> file_;
    std::unique_ptr<TraceWriter> writer_;
    std::optional<Tracer> tracer_;
};

}  // namespace simrun::apps
