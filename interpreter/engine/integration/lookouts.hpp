// Wakes a guard, a check or a transaction at a TEST when the passing of time changes its condition.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <list>
#include <utility>

#include "engine/integration/condition_survey.hpp"
#include "engine/integration/systems.hpp"

namespace simrun::engine {

class Lookouts {
public:
    Lookouts(Run& run, Timetable& timetable, Systems& systems);
    ~Lookouts();

    // The condition has just been evaluated, and has read something that changes with time. From now on the watcher, or
    // else the condition's subject at that block, is woken when it gives another outcome.
    // Returns the outcome to go by, which differs only if the change that has woken it is already over.
    double post(Condition condition, Watcher* watcher, BlockNumber block = no_block);

    [[nodiscard]] std::size_t size() const { return by_waiter_.size(); }
    // When the first of those changes happened that nobody has been told of.
    [[nodiscard]] Time first_change() const { return first_change_; }
    void wake();
    void replan();
    void clear();

    // For a search ahead: whether a condition changes between the run's time and `limit`. It lowers the budget by the
    // steps that it takes, and gives up at 0.
    bool change_by(Time limit, Time goal, Count& budget);
    [[nodiscard]] bool has_waiter() const;

private:
    class Lookout;
    class Rhythm;
    using Waiter = std::pair<const void*, BlockNumber>;

    bool can_be_watched(const Condition& condition);
    void note_step(Time goal);
    [[nodiscard]] bool is_chattering() const;
    void dismiss(Lookout& lookout);

    Run& run_;
    Timetable& timetable_;
    Systems& systems_;
    ConditionSurvey survey_{run_};
    std::list<Lookout> all_;
    boost::unordered_flat_map<Waiter, std::list<Lookout>::iterator> by_waiter_;
    std::vector<Lookout*> changed_;
    Time first_change_ = end_of_time;
    Time last_step_ = 0;
    std::size_t close_steps_ = 0;
    Kinks trial_;
};

}  // namespace simrun::engine
