// Decides when a run pauses: at breakpoints, after some steps, or at Ctrl-C. A pause changes no number.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <string>

#include "engine/scheduler/observer.hpp"
#include "output/trace/trace_writer.hpp"

namespace simrun::apps {

// What Ctrl-C sets: `pause` at first, and `stop` if the run has not paused by the next.
struct Interrupts {
    std::atomic<bool> pause = false;
    std::atomic<bool> stop = false;
};

// Every part that is given must hold.
struct Trap {
    std::string text;  // as the user gave it
    BlockNumber block = no_block;
    std::optional<Time> time = {};
    Operand condition = {};

    bool was_true = false;
    bool has_failed = false;
};

class Debugger final : public Observer {
public:
    Debugger(const Model& model, Interrupts& interrupts, std::ostream& out, int decimals);

    // Returns its number.
    Count add(Trap trap);
    std::map<Count, Trap>& traps() { return traps_; }

    // These orders last until forget_orders().
    void pause_at_next_run() { pauses_at_start_ = true; }
    // Shows that many entries, then pauses.
    void step(Count entries);
    // Lets the transaction at which the run paused make its attempt.
    void pass_once() { passes_ = true; }
    void forget_orders();

    // Whether transactions have moved, outside an experiment, since this was last asked.
    bool has_run() { return std::exchange(has_run_, false); }
    // Why the run paused. Empty if that was not the debugger's doing, or needs no saying.
    [[nodiscard]] const std::string& reason() const { return reason_; }

    [[nodiscard]] bool is_close() const override { return true; }
    void run_begins(Run& run) override;
    bool halts_before(Run& run, const Transaction& active) override;
    void entered(Run& run, const Transaction& transaction) override;

private:
    bool springs(Count number, Trap& trap, Run& run, const Transaction& active);
    bool holds(Count number, Trap& trap, Run& run);

    const Model& model_;
    Interrupts& interrupts_;
    std::ostream& out_;
    int decimals_;
    std::map<Count, Trap> traps_;
    Count last_number_ = 0;
    std::unique_ptr<TraceWriter> steps_shown_;  // null unless stepping
    Count steps_left_ = 0;
    bool pauses_at_start_ = false;
    bool passes_ = false;
    bool has_run_ = false;
    std::string reason_;
};

}  // namespace simrun::apps
