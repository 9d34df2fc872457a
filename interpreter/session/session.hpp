// Performs a model's commands, in order, on one run.
#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "compile/model.hpp"
#include "session/mover.hpp"
#include "session/output.hpp"

namespace simrun {

enum class Outcome { done, stopped, limit_reached, interrupted };

class Session final : Controller, Host {
public:
    // The model and the output must outlive it.
    Session(const Model& model, const Settings& settings, Output& output);

    // After a stop it reports the run as it stands, and performs no more.
    Outcome perform_all();

    Run& run() override { return run_; }

private:
    void perform(const Script& script);
    void prime();
    void move(bool pass_breakpoint);
    Outcome give_up(const Stop& stop);
    [[nodiscard]] const Vocabulary& vocabulary() const { return extended_ ? *extended_ : model_.vocabulary; }

    void start(Count termination_count, bool with_report) override;
    void resume() override;
    void step(Count entries) override;
    void clear(bool keep_stored_values) override;
    void report() override;
    void set_breakpoint(Breakpoint breakpoint, bool on) override { mover_.set_breakpoint(breakpoint, on); }
    void halt() override { halted_ = true; }
    void conduct(const Operand& call) override;
    void try_block(const Block& block, bool needs_transaction) override;

    void print(std::string_view line) override { output_.print(line); }
    void warn(const std::string& message, const std::string& help) override;
    void entered(const Transaction& transaction) override;
    void do_command(const std::string& text) override;
    [[noreturn]] void exit() override;
    std::optional<std::string> read_file(const std::string& name) override;
    bool write_file(const std::string& name, std::string_view text) override;

    const Model& model_;
    Output& output_;
    std::optional<Vocabulary> extended_;  // a copy of the model's, from the first DoCommand on
    std::deque<Script> typed_;            // kept, since the run may hold what they defined
    Run run_;
    Mover mover_;
    std::optional<Span> command_;  // the one that is being performed
    std::set<std::string> warnings_;
    bool primed_ = false;
    bool wants_report_ = true;  // at the end of the present START
    bool at_breakpoint_ = false;
    bool halted_ = false;
    bool in_experiment_ = false;
    bool in_typed_block_ = false;
};

}  // namespace simrun
