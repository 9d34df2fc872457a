// A trainer's panel made of files and pipes: lines come in, and a record and the state go out.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/options/options.hpp"
#include "apps/platform/file_io.hpp"
#include "output/trainer/operator_desk.hpp"

namespace simrun::apps {

class TrainerFiles final : public OperatorDesk {
public:
    // Reads the lines known in advance and opens the outputs, but touches no file until the run begins. Throws
    // FileError.
    TrainerFiles(const TrainerOptions& options, const Program& model, const Settings& settings);

    [[nodiscard]] bool is_live() const override { return live_; }
    // What the run says now has been said before it went back. But a failure is always news.
    [[nodiscard]] bool is_silent(const Run& run) const;

    void run_begins(Run& run) override;
    void show_frame(Run& run, const std::vector<Value>& gauges) override;
    void run_ends(Run& run, Ending ending) override;

    // Puts the files in place, and warns of lines that came too late.
    void finish(Run& run);
    // In place of finish(): brings back the files as they were before the run.
    void roll_back();

private:
    void receive() override;
    std::optional<std::string> next_line() override;
    [[nodiscard]] bool has_no_more_lines() const override { return ended_ && heard_ == received_.size(); }

    void show_applied(Run& run, const OperatorLine& line) override;
    void show_refusal(Run& run, const std::string& reason) override;
    void show_tempo(Run& run) override;
    void show_going_back(Run& run, Time time) override;
    void write_record(const std::string& line);
    void write_state(const Run& run, const std::string& line);

    const Program& model_;

    bool live_;
    bool has_failed_ = false;  // or was stopped from outside
    bool ended_ = false;
    std::string received_;   // from stdin; its last line may not be whole yet
    std::size_t heard_ = 0;  // how many of those bytes are done with

    std::optional<AtomicFile> record_;
    std::optional<AtomicFile> state_;
    bool prints_state_;  // to standard output
};

}  // namespace simrun::apps
