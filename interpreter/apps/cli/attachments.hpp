// What the options attach to a single run: a warm-up, a trace and an operator's panel.
#pragma once

#include <memory>
#include <optional>

#include "analysis/study/warmup.hpp"
#include "apps/options/options.hpp"
#include "apps/platform/file_io.hpp"
#include "output/trace/tracer.hpp"
#include "output/trainer/operator_desk.hpp"
#include "session/session.hpp"

namespace simrun::apps {

// --set and --warmup.
class RunVariation {
public:
    // Puts the overrides in `settings`, and runs the pilots of --warmup auto. Throws StudyError and StudyInterrupted.
    RunVariation(const Program& model, const StudyOptions& options, Settings& settings);

    [[nodiscard]] Time warmup() const { return warmup_; }

    void watch(Session& session) { session.observe(period_); }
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
    // Puts the file in place.
    void finish();

private:
    std::optional<AtomicFile> file_;
    std::unique_ptr<TraceWriter> writer_;
    std::optional<Tracer> tracer_;
};

// An operator's panel made of files and pipes: lines come in, and a record and the state go out.
class TrainerFiles final : public OperatorDesk {
public:
    // Reads the lines known in advance and opens the outputs, but touches no file until the run begins. Throws
    // FileError.
    TrainerFiles(const TrainerOptions& options, const Program& model, const Settings& settings);

    std::vector<OperatorLine> live_lines(Run& run) override;
    [[nodiscard]] bool is_live() const override { return live_; }
    [[nodiscard]] bool live_input_has_ended() const override { return ended_; }

    void run_begins(Run& run) override;
    void show_frame(Run& run, const std::vector<Value>& gauges) override;
    void run_ends(Run& run, Ending ending) override;

    // Puts the files in place, and warns of lines that came too late.
    void finish(Run& run);
    // In place of finish(): brings back the files as they were before the run.
    void roll_back();

private:
    void show_applied(Run& run, const OperatorLine& line) override;
    void show_refusal(Run& run, const std::string& reason) override;
    void read_available();
    void write_state(const std::string& line);

    const Program& model_;

    bool live_;
    bool ended_ = false;
    std::string unread_;  // from stdin, up to a line that is not yet whole

    std::optional<AtomicFile> record_;
    std::optional<AtomicFile> state_;
    bool prints_state_;  // to standard output
};

}  // namespace simrun::apps
