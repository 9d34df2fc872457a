// Decides when a run pauses. STOP, STEP and a debugger's breakpoints and steps are all entries in one list.
// A pause changes no number.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/graph/operand.hpp"
#include "engine/scheduler/observer.hpp"

namespace simrun::session {

// It has `steps`, or a `time`, or else any of the next three.
struct Breakpoint {
    std::optional<Count> steps = {};  // block entries, ends of firings and scheduled events that are still to come
    std::optional<Time> time = {};    // before the first move at or after it
    BlockNumber block = no_block;     // before each attempt to enter it
    TransactionNumber transaction = 0;
    Operand condition = {};  // with no block, whenever it has become true

    // STOP and STEP end the run, and the next command is performed. Any other breakpoint only pauses it.
    bool ends_run = false;
    // For the user. 0 for one that is not listed.
    Count number = 0;
    std::string text = {};

    bool was_true = false;
    bool has_failed = false;
};

class Breakpoints final : public Observer {
public:
    // A condition that fails counts as false, as for a transaction that lacks a parameter. This is told the first time.
    std::function<void(const Breakpoint&, const RunError&)> on_failure;

    void add(Breakpoint breakpoint) { all_.push_back(std::move(breakpoint)); }
    // Returns how many it removed.
    std::size_t remove_if(const std::function<bool(const Breakpoint&)>& test) { return std::erase_if(all_, test); }
    [[nodiscard]] const std::vector<Breakpoint>& all() const { return all_; }
    // Those that made the last pause. One with steps or a time has then been removed.
    [[nodiscard]] const std::vector<Breakpoint>& hits() const { return hits_; }

    // A run that goes on is let past the breakpoint at which it paused. A new run is not.
    void forget_pause() { lets_pass_ = false; }
    // A later observer has paused the run before `next`, so this one will be asked about the same action again.
    void note_other_pause(const Next& next);

    [[nodiscard]] Detail detail(const Run& /*run*/) const override {
        return all_.empty() ? Detail::runs : Detail::attempts;
    }
    void run_begins(Run& /*run*/) override { hits_.clear(); }
    void run_ends(Run& run) override;
    void cleared() override { forget_pause(); }
    bool pauses_before(Run& run, const Next& next) override;
    void entered(Run& /*run*/, const Transaction& /*transaction*/) override { count_steps(1); }

private:
    bool is_hit(Breakpoint& breakpoint, Run& run, const Next& next) const;
    bool holds(Breakpoint& breakpoint, Run& run) const;
    void count_steps(Count steps);

    std::vector<Breakpoint> all_;
    std::vector<Breakpoint> hits_;
    bool lets_pass_ = false;
};

}  // namespace simrun::session
