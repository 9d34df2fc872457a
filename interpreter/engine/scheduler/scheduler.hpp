// The scheduler: the one loop that drives a run. It chooses the next action, performs it, and can pause between any
// two. docs/how-a-simulator-works.md follows a customer through it, and docs/reference/scheduler.md gives its rules.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/graph/model.hpp"
#include "engine/scheduler/net_runner.hpp"
#include "engine/scheduler/observer.hpp"
#include "engine/scheduler/stops.hpp"

namespace simrun::engine {

// A run-time error leaves any of these functions as a RunFailure. The run can then still be reported on, and go on.
class Scheduler {
public:
    enum class Progress { budget_spent, paused, finished };

    Scheduler(const Model& model, Run& run);

    // Both must outlive the scheduler.
    void add_observer(Observer& observer) { observers_.push_back(&observer); }
    void set_input(Input& input) { input_ = &input; }

    // Has each GENERATE schedule its first arrival. Before the first run, and after clear().
    void prime();
    void clear(bool keep_stored_values);

    // A run that does not heed the termination count goes on until it is paused, or comes to its end time.
    void begin_run(bool heeds_count);
    // Performs at most `budget` actions, and lowers it by as many as it did.
    Progress advance(Count& budget);
    void end_run();

    // Asks them how much they want to be told. Also before a command, which may let a transaction into a block.
    void consult_observers();
    // The model's own entries and firings come back through the Host to here, and go on to the observers.
    void entered(const Transaction& transaction);
    void net_moved(const NetMove& move);

    struct NetAction {
        Action action;
        const Entity* part;  // the transition or event; null if the next action is not the net's
    };
    [[nodiscard]] NetAction next_in_net() const;
    // The block, transition or event that is acting, if any.
    [[nodiscard]] std::optional<Span> position() const;
    // The actions so far that were moves, with any that failed. It does not depend on slices or observers.
    [[nodiscard]] Count moves() const { return moves_; }

private:
    enum class Phase {
        instant,              // the clock stands still, and there may be more to do
        moving_transactions,  // the same, and the last action was a transaction's
        between_instants,     // all is done for this time, and the clock is on its way to the next
    };

    Progress loop(Count& budget);
    [[nodiscard]] Next choose_next() const;
    Count perform(const Next& next, Count budget);
    [[nodiscard]] bool has_finished() const { return run_.termination_count() <= final_count_; }

    Count move_transactions(Count most_attempts);
    template <Step (Block::*first_attempt)(Run&, Transaction&) const>
    void move(Run& run, Transaction& active);
    Step move_on(Transaction& active);
    void handle_refusal(Transaction& refused);
    void refuse_followers(const Block& block);
    void try_next_choice(Transaction& refused);

    void end_instant();
    void plan_next_instant();
    void plan_without_events();
    void move_clock(Time time);
    [[noreturn]] void fail_at_standstill();
    void begin_instant();
    void ring_alarms();

    bool is_paused_before(const Next& next);
    void notify(const std::vector<Observer*>& observers, void (Observer::*event)(Run&));
    template <class Work>
    auto explaining_errors(Work work);
    RunFailure explain(const RunError& error);

    const Model& model_;
    Run& run_;
    std::unique_ptr<Block> end_of_model_;
    std::vector<const Block*> blocks_;  // by number, with end_of_model_ after the last
    NetRunner net_{model_, run_};
    Continuum& continuum_ = *run_.continuum;
    StallWatch stall_watch_{model_, run_};
    Input* input_ = nullptr;

    Phase phase_ = Phase::instant;
    Count final_count_ = 0;  // the run finishes when the termination count comes down to this
    Count moves_ = 0;
    int vain_askings_ = 0;  // calls of Block::refuse_followers in a row that have spared nothing
    int refusals_until_asking_ = 0;

    Time last_instant_ = 0;
    Time next_instant_ = 0;
    Time next_other_instant_ = 0;  // the first for which the future events chain is not the reason
    Time horizon_ = end_of_time;   // the next alarm, or else the end time of the run
    bool nothing_ahead_ = false;
    Time foreseen_ = 0;  // by the continuum, after so many moves
    Count moves_when_foreseen_ = 0;

    std::vector<Observer*> observers_;
    std::vector<Observer*> instant_observers_;
    std::vector<Observer*> entry_observers_;
    bool one_attempt_at_a_time_ = false;
    // Before this time, only the future events chain decides what comes next, and nobody wants to hear of it.
    Time fast_clock_until_ = 0;
};

}  // namespace simrun::engine
