// A trainer's desk made of files and pipes: lines in, and a record and JSON lines out.
#pragma once

#include <optional>
#include <set>

#include "apps/cli/state_writer.hpp"
#include "apps/cli/trainer_options.hpp"
#include "engine/graph/model.hpp"
#include "session/trainer.hpp"
#include "source/file_io.hpp"

namespace simrun::apps {

class TrainerFiles final : public OperatorPanel {
public:
    // Reads the lines known in advance and opens the outputs, but touches no file until the run begins. Throws
    // FileError.
    TrainerFiles(const TrainerOptions& options, const Model& model, const Settings& settings);

    std::vector<OperatorLine> scripted_lines() override { return std::move(scripted_); }
    std::vector<OperatorLine> live_lines(Run& run) override;
    [[nodiscard]] bool is_live() const override { return live_; }
    [[nodiscard]] bool live_input_has_ended() const override { return ended_; }

    void run_begins(Run& run) override;
    void applied(Run& run, const OperatorLine& line) override;
    void refused(Run& run, const std::string& reason) override;
    void show_frame(Run& run, const std::vector<Value>& gauges) override { state_.show_frame(run, gauges); }
    void run_ends(Run& run, Ending ending) override { state_.run_ends(run, ending); }

    // Puts the files in place, and warns of lines that came too late.
    void finish(Run& run);
    // In place of finish(): brings back the files as they were before the run.
    void roll_back();

private:
    void add_scripted(const std::string& origin, std::string_view text);
    void read_available();
    void complain_of_line(Run& run, const std::string& reason);

    std::set<std::string> inputs_;
    std::vector<OperatorLine> scripted_;
    Count waiting_ = 0;  // lines that the run has been given, and has neither applied nor refused

    bool live_;
    bool ended_ = false;
    std::string unread_;  // from stdin, up to a line that is not yet whole

    std::optional<AtomicFile> record_;
    StateWriter state_;
};

}  // namespace simrun::apps
