// A place that several implementations of one instance read. A choice says which of them may take the front token.
//
// The token stays in the place until it is taken, so the choice adds no room and no time. To the readers that are not
// chosen, the place looks empty. Readers of other places pay nothing for this.
#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "engine/nets/net_parts.hpp"
#include "engine/nets/net_plan.hpp"

namespace simrun::engine::nets {

// Gives the readers of each shared place a rule that asks the choice first. Returns the choices that are asked.
std::set<const NetPlan::Choice*> share_places(NetPlan& plan);

// The choice is evaluated for each new front token, and again if what it read changes before that token is taken.
// Invariant: while there is no choice, the place's reader is the first one, so that a new token wakes somebody.
class Sharing {
public:
    // A reader of the place.
    struct Candidate {
        std::size_t position;
        std::vector<NetPlan::Way> ways;
    };

    // The candidates are in text order, and must outlive it.
    Sharing(Run& run, Place& place, std::span<const Candidate> candidates);

    // Makes the choice. False if it has not, because there is no token, or the last choice still holds.
    bool choose(Run& run);
    // The front token has gone.
    void start_afresh();

    // True if only the chosen reader can ever take the front token.
    [[nodiscard]] bool is_final() const;
    // Stands in for the place among the inputs of a reader that is not chosen.
    Place& empty_twin() { return empty_twin_; }

private:
    // The place of the chosen one among the candidates, from 1; or 0 for none.
    [[nodiscard]] std::size_t evaluate(Run& run) const;

    Place& place_;
    std::span<const Candidate> candidates_;
    Transition& first_;
    Watcher watcher_;                     // makes the first reader ready
    const Transaction* token_ = nullptr;  // that the choice was made for
    bool can_change_ = false;
    Place empty_twin_{Identity{}};
};

}  // namespace simrun::engine::nets
