// How code outside the scheduler takes part in a run. An Observer watches it, and may pause it: traces, charts,
// breakpoints and real-time pacing are observers. An Input feeds it, as the operator of a trainer does.
#pragma once

#include "engine/run.hpp"

namespace simrun::engine {

// All that a scheduler can do. Within one instant, it does the first of these that has work, and then looks again.
enum class Action {
    serve_agenda,      // end a firing, or run a scheduled event
    move_transaction,  // Run::active tries to enter its next block
    evaluate_check,    // of an event, after a change to something that the check reads
    start_reader,      // let a transition or a TAKE block take tokens
    apply_input,
    end_instant,
    // Between two instants:
    integrate,  // one step of the differential equations
    move_clock,
};

struct Next {
    Action action;
    Time time;  // where the clock is to be; end_of_time if nothing will ever happen again

    [[nodiscard]] bool is_move() const { return action < Action::end_instant; }
};

// Observers read expressions with peek(), so that watching changes no number.
class Observer {
public:
    // How much it wants to be told. Each level includes those before it, and makes the run slower.
    enum class Detail { runs, instants, entries, attempts };

    virtual ~Observer() = default;

    [[nodiscard]] virtual Detail detail(const Run& /*run*/) const { return Detail::runs; }

    // ---- Detail::runs

    // By START, STEP or CONTINUE.
    virtual void run_begins(Run& /*run*/) {}
    // For any reason but a pause.
    virtual void run_ends(Run& /*run*/) {}
    // CLEAR has set the clock back to 0.
    virtual void cleared() {}
    // The clock stops at this time, after all events up to it, for a call to alarm(). It must then name a later time.
    // An alarm does not keep a run going.
    [[nodiscard]] virtual Time next_alarm() const { return end_of_time; }
    virtual void alarm(Run& /*run*/) {}

    // ---- Detail::instants

    // The clock has moved, and the transactions that are due are on the current events chain.
    virtual void instant_begins(Run& /*run*/) {}
    // Nothing more happens at this time.
    virtual void instant_ends(Run& /*run*/) {}
    // A step of integration has moved the clock and the continuous variables.
    virtual void integrated(Run& /*run*/) {}
    // True pauses the run. Below Detail::attempts, many attempts of transactions may pass as one action.
    virtual bool pauses_before(Run& /*run*/, const Next& /*next*/) { return false; }

    // ---- Detail::entries

    // The transaction has entered its current block, which has not acted yet.
    virtual void entered(Run& /*run*/, const Transaction& /*transaction*/) {}
    virtual void net_moved(Run& /*run*/, const NetMove& /*move*/) {}
};

class Input {
public:
    virtual ~Input() = default;

    // The next instant at which it has something to apply, as far as that is known in advance.
    [[nodiscard]] virtual Time next_due() const = 0;
    // The next instant at which it wants to look at the run. That alone does not keep a run going.
    [[nodiscard]] virtual Time next_frame() const = 0;

    [[nodiscard]] virtual bool is_due() const = 0;
    virtual void apply() = 0;
    // Nothing else will ever happen. True if the run is to wait for more input.
    virtual bool keeps_run_going() = 0;
};

}  // namespace simrun::engine
