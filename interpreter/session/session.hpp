// Performs a model's commands, in order, on one run.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "engine/graph/model.hpp"
#include "engine/scheduler/scheduler.hpp"
#include "session/output.hpp"
#include "source/data_text.hpp"

namespace simrun::session {

enum class Outcome { done, mistyped, stopped, limit_reached, interrupted };

class Session final : Controller, Host {
public:
    // All that it is given must outlive it. Data streams use `files`, or else the model's own.
    Session(const Model& model, const Settings& settings, Output& output, Files* files = nullptr);

    void observe(Observer& observer) { scheduler_.observe(observer); }
    // Before the first run.
    void attach(OperatorPanel& panel) { scheduler_.trainer().attach(panel); }

    // After a stop it reports the run as it stands, and performs no more. Either way it closes the logs.
    Outcome perform_all();

    // Performs commands that are typed afterwards. A text with a mistake in it changes nothing.
    Outcome perform_typed(const std::string& origin, const std::string& text);

    // For a console, which takes the model's commands one at a time. The script need not outlive the call.
    Outcome perform_part(const Script& script);

    Run& run() override { return run_; }
    // The model's, with all that has been typed since.
    [[nodiscard]] const Vocabulary& vocabulary() const { return extended_ ? *extended_ : model_.vocabulary; }
    [[nodiscard]] bool has_exited() const { return exited_; }
    // At the end of the session: warns of what the model wrote and never saved, and notes the loss.
    void warn_of_unsaved_files();

private:
    void perform(const Script& script);
    void prime();
    void move(bool pass_breakpoint);
    void warn_of_stuck_transitions();
    template <class Action>
    Outcome outcome_of(Action action);
    std::set<Section> sections_after_a_flood();
    void report_on(const std::set<Section>& sections);
    Outcome give_up(const Stop& stop);
    const Script* translate(const std::string& origin, const std::string& text);

    void start(Count termination_count, bool with_report) override;
    void resume() override;
    void step(Count entries) override;
    void clear(bool keep_stored_values) override;
    void report() override;
    void set_breakpoint(Breakpoint breakpoint, bool on) override { scheduler_.set_breakpoint(breakpoint, on); }
    void halt() override { halted_ = true; }
    void conduct(const Operand& call) override;
    void try_block(const Block& block, bool needs_transaction) override;

    void print(std::string_view line) override { output_.print(line); }
    void warn(const std::string& message, const std::string& help) override;
    void tell_of(const WorldFault& fault) override;
    void entered(const Transaction& transaction) override;
    void net_moved(const NetMove& move) override { scheduler_.net_moved(move); }
    void do_command(const std::string& text) override;
    [[noreturn]] void exit() override;
    std::optional<FileText> read_file(const std::string& name) override;
    bool write_file(const std::string& name, std::string_view text) override;
    void check_writable(const std::string& name) override;
    std::string identify_file(const std::string& name) override;
    std::optional<std::string> closest_file(const std::string& name) override;
    void note_lost_data() override { files_.note_lost_data(); }

    // Where a message points: at the block that is being entered, or else at the command.
    [[nodiscard]] std::optional<Span> position() const {
        return scheduler_.position() ? scheduler_.position() : command_;
    }

    const Model& model_;
    Output& output_;
    Files& files_;
    std::optional<Vocabulary> extended_;  // a copy of the model's, from the first DoCommand on
    std::deque<Script> typed_;            // kept, since the run may hold what they defined
    Run run_;
    Scheduler scheduler_;
    std::optional<Span> command_;  // the one that is being performed
    std::set<std::string> warnings_;
    std::map<std::string, DataEncoding> encodings_;  // of the files that were read, by name
    bool primed_ = false;
    bool wants_report_ = true;  // at the end of the present START
    bool at_breakpoint_ = false;
    bool halted_ = false;
    bool exited_ = false;
    bool in_experiment_ = false;
    bool in_typed_block_ = false;
};

}  // namespace simrun::session
