// All the equations of a run, and how they are parted into systems.
//
// A few equations are one system, which keeps step with the events. With many, that would make each event cost as much
// as all of them. So then each starts as a system of its own, which runs ahead of the clock. One that reads another
// follows it, and those that read each other are merged. The results agree within the tolerance.
#pragma once

#include <deque>
#include <list>
#include <optional>
#include <utility>
#include <vector>

#include "engine/integration/system.hpp"

namespace simrun::engine {

class Systems {
public:
    Systems(Run& run, Timetable& timetable, std::vector<BlockNumber>& crossed);

    // ---- What the model does

    // It replaces any earlier INTEGRATE of that variable.
    void integrate(NameId variable, TrailedPtr rate, std::vector<Threshold> thresholds);
    // Null if the variable is not integrated.
    Equation* find(NameId variable) { return variable < by_name_.size() ? by_name_[variable] : nullptr; }
    [[nodiscard]] const std::list<Equation>& of_variables() const { return of_variables_; }

    // The equation must last until it is removed. `companion` is another of the same owner, or null. Those must stay
    // together, since a transaction's parameters are revealed all at once.
    void add(Equation& equation, const Equation* companion);
    void remove(Equation& equation);

    // Its value is about to be read.
    void read(const Equation& equation);
    // The variable has just been given a new value.
    void jump(NameId variable);

    // ---- What the continuum does

    [[nodiscard]] std::vector<Equation*> equations() const;
    // For a report, which reads the stored values.
    void show_all();
    void stop_all();
    void begin_instant();
    void clear();

    // Before the tracks plan.
    void count_conditions(std::size_t conditions);
    bool is_watched = false;  // by a condition

    // ---- Planning

    std::unique_ptr<Integrator> take_integrator();
    void give_back(std::unique_ptr<Integrator> integrator) { idle_.push_back(std::move(integrator)); }

    struct Outlook {
        Time limit;  // the leaders' steps go no further
        bool reads_clock;
    };
    // Makes the track follow all that `evaluate` reads. Nothing if it cannot yet: it then has to plan again.
    template <class Evaluate>
    std::optional<Outlook> follow(Track& track, Evaluate evaluate) {
        {
            const RetryChains::Recording entities(run_.chains.retry);
            const ScopedValue variables(run_.net.recording, true);
            const ScopedValue meeting(is_meeting_, true);
            ++meetings_;
            met_.clear();
            evaluate();
        }
        return follow_those_met(track);
    }
    // True if merges are wanted before a track of this rank plans.
    [[nodiscard]] bool must_merge_before(int rank) const { return rank > rank_of_wishes_; }
    void merge();
    // A rate changes the model. That must not happen ahead of the clock, so all are made one system for good.
    void keep_step();

private:
    // Two systems, each given by one of its members, since a merge may retire it.
    using Pair = std::pair<const Equation*, const Equation*>;

    System& new_system(int rank);
    void retire(System& system);
    void gather();
    std::optional<Outlook> follow_those_met(Track& track);
    bool wishes_merge(Track& track, const Equation* own);
    bool must_give_way(System& system);
    void merge_conflicts();
    void unite(const Pair& pair);

    Run& run_;
    Timetable& timetable_;
    std::vector<BlockNumber>& crossed_;
    std::list<Equation> of_variables_;
    std::vector<Equation*> by_name_;
    std::size_t size_ = 0;

    std::deque<System> systems_;  // the first is the one that keeps step
    std::vector<System*> retired_;
    std::vector<std::unique_ptr<Integrator>> idle_;
    bool is_parted_ = false;
    bool may_part_ = true;

    bool is_meeting_ = false;
    Count meetings_ = 0;
    std::vector<System*> met_;
    std::vector<ListenerList*> leaders_;
    std::vector<Pair> wishes_;     // to be merged
    std::vector<Pair> conflicts_;  // the first reads the second, and no rank is left for it to follow in
    int rank_of_wishes_ = std::numeric_limits<int>::max();
};

}  // namespace simrun::engine
