// Keeps a crowd that waits for the clock from being woken each time that it moves.
//
// By the rules, all who sleep on the clock then become ready, and try their blocks again. But the block can often tell
// until when it will refuse a transaction. That one dozes: it is left asleep, as its try would change nothing.
// No result may differ. So if anything happens to a dozer, or the run ends, all are roused: those whose turn has yet to
// come are put where they would have been on the current events chain.
#pragma once

#include "engine/kernel/entity.hpp"
#include "engine/kernel/line_index.hpp"
#include "engine/kernel/priority_chain.hpp"

namespace simrun::engine {

// Invariant: the line is empty, or else it has all who are on the clock's retry chain. A member's threshold is the time
// to wake it.
class Dozers {
public:
    explicit Dozers(PriorityChain& current_chain) : current_(current_chain) {}

    [[nodiscard]] bool are_kept() const { return !line_.empty(); }
    [[nodiscard]] bool contains(const Transaction& transaction) const {
        return are_kept() && line_.find(transaction) != nullptr;
    }

    // The clock has moved. False, with nothing done, if all its sleepers are to be woken in the plain way.
    bool wake_those_due(const Entity& clock, Time now);

    // It has been refused, and would be at all times before `until`.
    void put(Transaction& sleeper, Time until);
    // A member has been let in.
    void remove(const Transaction& member);

    void rouse();
    void clear();

private:
    bool begin_for(const Entity& clock);
    void call(Transaction& member);
    void note_try(const Transaction& transaction);

    PriorityChain& current_;
    LineIndex line_;
    Count plain_rounds_ = 0;    // moves of the clock in a row that have woken a crowd
    LineIndex::Place tried_{};  // in this instant, the turn has come to all up to this place
};

}  // namespace simrun::engine
