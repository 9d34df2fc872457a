// Carries the INTEGRATE variables from one event to the next, step by step, from kink to kink.
#pragma once

#include <algorithm>
#include <optional>

#include "engine/integration/crossings.hpp"

namespace simrun::engine {

class Integrator {
public:
    explicit Integrator(Run& run) : run_(run) {}

    [[nodiscard]] bool has_work() const { return std::ranges::any_of(run_.equations, &Equation::switched_on); }
    // Moves the clock by one step. That may end at a threshold, for which it then schedules a transaction.
    void step_towards(Time end);
    // The next step reads the variables again, since a command may have changed them.
    void start_afresh() { end_.reset(); }

private:
    void set_out_for(Time end);
    void take_step(Time end);
    std::optional<std::size_t> step_up_to(Time limit);
    bool resolves(Time& limit);
    bool hop();
    void read_afresh(std::optional<std::size_t> kink, bool may_slide);
    void note_sizes();
    [[noreturn]] void fail_to_settle(std::size_t signal) const;
    [[noreturn]] void fail_tolerance() const;

    Run& run_;
    Rates rates_{run_};
    OdeStepper stepper_{rates_, run_.settings.integration_tolerance};
    StepSurvey survey_{rates_, stepper_};
    Crossings crossings_{run_, rates_};
    Reading now_;
    Time begun_ = 0;
    std::optional<Time> end_;  // of the steps that are under way
    Count crawling_steps_ = 0;
    Count close_kinks_ = 0;
};

}  // namespace simrun::engine
