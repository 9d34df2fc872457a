// Watches a run from outside: traces, plots, a debugger, a study. A run with no observer pays nothing for this.
// Observers read expressions with peek(), so that watching changes no number.
#pragma once

#include "engine/run.hpp"

namespace simrun::engine {

class Observer {
public:
    virtual ~Observer() = default;

    // ---- Every observer

    // Transactions are about to move, by START, STEP or CONTINUE. CLEAR may have set the clock back since the last.
    virtual void run_begins(Run& /*run*/) {}
    // They have ceased to, for whatever reason.
    virtual void run_ends(Run& /*run*/) {}
    // Every few thousand moves.
    virtual void checkpoint(Run& /*run*/) {}

    // The clock is brought to this time, after all events up to it, for a call to alarm(). It must then name a later
    // one. An alarm does not keep a run going, and it splits an integration step.
    [[nodiscard]] virtual Time next_alarm() const { return end_of_time; }
    virtual void alarm(Run& /*run*/) {}

    // ---- Only a close observer, which makes the run take its slower loop

    [[nodiscard]] virtual bool is_close() const { return false; }

    // False promises that halts_before() is not needed, so a run that could never end is still refused.
    [[nodiscard]] virtual bool may_halt() const { return is_close(); }
    // True halts the run, as a breakpoint does, before this transaction tries its next block.
    virtual bool halts_before(Run& /*run*/, const Transaction& /*active*/) { return false; }
    // The transaction has entered its current block, which has not acted yet.
    virtual void entered(Run& /*run*/, const Transaction& /*transaction*/) {}
    virtual void net_moved(Run& /*run*/, const NetMove& /*move*/) {}
    // Nothing more happens at this time, and the clock is about to move.
    virtual void instant_ends(Run& /*run*/) {}
    // The clock has moved, and the transactions that are due are on the current events chain.
    virtual void instant_begins(Run& /*run*/) {}
    // An integration step has moved the clock and the continuous variables.
    virtual void drifted(Run& /*run*/) {}
};

}  // namespace simrun::engine
