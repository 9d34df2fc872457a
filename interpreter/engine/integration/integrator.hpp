// Carries the INTEGRATE variables from one event to the next, step by step, from kink to kink.
#pragma once

#include <functional>
#include <optional>

#include "engine/integration/crossings.hpp"

namespace simrun::engine {

class Integrator {
public:
    explicit Integrator(Run& run) : run_(run) {}

    // Moves the clock to `end`, or to an earlier crossing, for which it schedules a transaction.
    void advance(Time end, const std::function<void()>& after_each_step);

private:
    void take_steps(Time end, const std::function<void()>& after_each_step);
    std::optional<std::size_t> step_towards(Time limit);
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
    Count crawling_steps_ = 0;
    Count close_kinks_ = 0;
};

}  // namespace simrun::engine
