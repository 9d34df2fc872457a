// A trainer's desk made of files and pipes: lines in, and a record and JSON lines out.
#pragma once

#include <fstream>
#include <set>

#include "cli/trainer_options.hpp"
#include "compile/model.hpp"
#include "session/desk.hpp"

namespace simrun {

class TrainerDesk final : public Desk {
public:
    // Reads the lines known in advance and opens the outputs, which must be none of `other_files`. Throws FileError.
    TrainerDesk(const TrainerOptions& options, const Model& model, const Settings& settings,
                std::vector<std::string> other_files);

    std::vector<OperatorLine> scripted_lines() override { return std::move(scripted_); }
    std::vector<OperatorLine> live_lines(Run& run) override;
    [[nodiscard]] bool is_live() const override { return live_; }
    [[nodiscard]] bool live_input_has_ended() const override { return ended_; }

    void run_begins(Run& run) override;
    void applied(Run& run, const OperatorLine& line) override;
    void refused(Run& run, const std::string& reason) override;
    void show_frame(Run& run, const std::vector<Value>& gauges) override;
    void run_ends(Run& run, Ending ending) override;

private:
    void add_scripted(const std::string& origin, std::string_view text);
    void read_available();
    void publish(std::string_view type, const Run& run, const std::string& members);

    const Model& model_;
    std::set<std::string> inputs_;
    std::vector<OperatorLine> scripted_;

    bool live_;
    bool ended_ = false;
    std::string unread_;  // from stdin, up to a line that is not yet whole

    std::ofstream record_;
    std::ofstream state_file_;
    std::ostream* state_ = nullptr;
};

}  // namespace simrun
