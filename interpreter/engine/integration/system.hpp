// Equations that are solved together.
//
// While a system runs, the stored values of its variables are out of date: a read gets its value from the planned step.
// Before anything changes a variable, the system stops. The stored values are then the true ones.
#pragma once

#include <vector>

#include "engine/integration/integrator.hpp"
#include "engine/integration/timetable.hpp"

namespace simrun::engine {

class Systems;

class System final : public Track {
public:
    // `crossed` gets the block of each threshold that fires.
    System(Run& run, Timetable& timetable, Systems& all, std::vector<BlockNumber>& crossed)
        : Track(timetable), run_(run), all_(all), crossed_(crossed) {}

    // Its steps end at the next event, and it starts afresh after each. So it need not know what its rates read.
    bool keeps_step = false;
    ListenerList followers;
    Count last_met = 0;  // for Systems, to list each leader once

    [[nodiscard]] const std::vector<Equation*>& members() const { return members_; }
    [[nodiscard]] bool is_sliding() const { return is_running_ && integrator_.is_sliding(); }
    void add(Equation& equation);
    void remove(Equation& equation);
    // Of an empty one.
    void retire();

    // Brings a member's stored value up to date.
    void show(const Equation& equation) {
        if (is_running_ && equation.switched_on) {
            equation.store(run_, integrator_.level_at(equation.row, run_.now()));
        }
    }
    void stop();

    void plan(Time goal) override;
    void arrive() override;

private:
    template <class Work>
    void evaluating(Work work);
    void plan_in_step(Time goal);
    void plan_ahead(Time goal);
    void start();

    Run& run_;
    Systems& all_;
    std::vector<BlockNumber>& crossed_;
    std::vector<Equation*> members_;
    Integrator integrator_{run_, timetable_.last_event};
    bool is_running_ = false;
    Time goal_ = 0;
};

}  // namespace simrun::engine
