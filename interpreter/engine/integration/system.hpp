// Equations that are solved together.
//
// While a system runs, the stored values of its variables are out of date: a read gets its value from the planned step.
// Before anything changes a variable, the system stops. The stored values are then the true ones.
#pragma once

#include <memory>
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
    [[nodiscard]] bool is_sliding() const { return integrator_ && integrator_->is_sliding(); }
    void add(Equation& equation);
    void remove(Equation& equation);
    // Of an empty one.
    void retire();

    // Brings a member's stored value up to date.
    void show(const Equation& equation) {
        if (integrator_ && equation.switched_on) {
            equation.store(run_, integrator_->level_at(equation.row, run_.now()));
        } else if (is_coasting() && equation.switched_on) {
            equation.store(run_, coast_.level_at(equation.row, run_.now(), timetable_.last_event));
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
    void let_go_of_integrator();
    [[nodiscard]] bool is_coasting() const { return !coast_.rows.empty(); }
    void end_coasting();

    Run& run_;
    Systems& all_;
    std::vector<BlockNumber>& crossed_;
    std::vector<Equation*> members_;
    // While it runs, it has one of these two. An integrator is large, so along a smooth step the system only coasts.
    // Ten thousand tokens then take a third of the memory and half of the time.
    std::unique_ptr<Integrator> integrator_;
    Trajectory coast_;
    OdeStepper::Experience experience_;
    Time goal_ = 0;
};

}  // namespace simrun::engine
