// Drives the inner loop, and does all that it leaves: breakpoints, observers, integration, nets and explaining a stop.
#pragma once

#include <optional>
#include <vector>

#include "engine/graph/model.hpp"
#include "engine/integration/integrator.hpp"
#include "engine/scheduler/inner_loop.hpp"
#include "engine/scheduler/net_runner.hpp"
#include "engine/scheduler/observer.hpp"
#include "engine/scheduler/stall_watch.hpp"
#include "engine/scheduler/stop.hpp"
#include "engine/scheduler/trainer.hpp"

namespace simrun::engine {

// Whatever ends a call, the run is left ready to go on. A stop is thrown as a Stop.
class Scheduler {
public:
    enum class Halt { count_reached, breakpoint, steps_done };

    Scheduler(const Model& model, Run& run);

    void prime();
    // Before each run. It acts only before the first, and the first after a CLEAR.
    void prime_net();
    Trainer& trainer() { return trainer_; }
    Halt run_until_count(bool pass_breakpoint);
    // It neither heeds the termination count nor halts at breakpoints.
    void step(Count entries);
    // The active transaction tries a typed block once. If refused, it does not wait.
    void try_block(const Block& block, bool needs_transaction);

    void set_breakpoint(Breakpoint breakpoint, bool on);
    void observe(Observer& observer);
    // The run ends when all events up to this time are done, as if its count had been reached.
    void end_at(Time time) { end_time_ = time; }
    [[nodiscard]] bool can_halt() const { return !breakpoints_.empty() || observer_may_halt_; }
    void entered(const Transaction& transaction);
    void net_moved(const NetMove& move);

    // The block that is being tried, if transactions are moving.
    [[nodiscard]] std::optional<Span> position() const;
    [[nodiscard]] bool is_moving() const { return moving_; }

private:
    // A watched run can halt between any two attempts.
    Halt move(bool watched);
    Halt move_guarded(bool watched);
    Transaction* next_to_move();
    Transaction* advance_clock_with_care();
    Transaction* work_with_net();
    [[nodiscard]] bool agenda_is_quiet() const;
    bool serve_agenda();
    bool begin_plain_instant();
    void clock_moved();
    bool begin_next_instant();
    bool outlasts_standstill();
    [[nodiscard]] OperatorPanel::Ending ending_of(const std::optional<Stop>& stop, Halt halt) const;
    [[nodiscard]] Time next_alarm() const;
    bool goes_on_after(Time pause);
    void drift_to(Time time);
    void notify(const std::vector<Observer*>& observers, void (Observer::*event)(Run&));
    std::optional<Halt> reason_to_halt(const Transaction& active);
    Stop stop_here(const RunError& error);

    const Model& model_;
    Run& run_;
    std::vector<const Block*> blocks_;  // by number, with one beyond the last that stops whoever gets there
    LoopState loop_;
    Integrator integrator_;
    StallWatch stall_watch_;
    std::vector<Breakpoint> breakpoints_;
    std::vector<Observer*> observers_;
    std::vector<Observer*> close_observers_;
    Time end_time_ = end_of_time;
    bool observer_may_halt_ = false;
    bool moving_ = false;
    bool stepping_ = false;
    bool pass_breakpoint_ = false;
    Count steps_left_ = 0;
    std::unique_ptr<Block> end_of_model_;

    NetRunner net_{model_, run_};
    Timekeeper timekeeper_{run_};
    Trainer trainer_{model_, run_, timekeeper_};
    bool with_net_ = false;      // the future events chain alone does not say what comes next
    bool agenda_first_ = false;  // the last run ended before the transactions of its instant had their turn
    Time net_plain_until_ = 0;   // as LoopState::plain_until, but with the agenda
    std::uint32_t net_turns_ = 0;
};

}  // namespace simrun::engine
