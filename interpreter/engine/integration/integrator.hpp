// Carries the variables of one system through time, step by step, from kink to kink. A step is first planned. Then the
// clock either arrives at its end, or an event breaks it off.
#pragma once

#include <optional>
#include <vector>

#include "engine/integration/crossings.hpp"
#include "engine/integration/trajectory.hpp"

namespace simrun::engine {

class Integrator final : private Course {
public:
    // `last_event` is the latest time at which the clock has come to an event.
    Integrator(Run& run, const Time& last_event) : run_(run), last_event_(last_event) {}

    // Reads the values of the equations, at the run's time. break_off() must follow, sooner or later.
    void begin(const std::vector<Equation*>& equations, const OdeStepper::Experience& experience);
    // Before its first step.
    void set_out();
    // Evaluates all that the next step will, for a caller that records what is read.
    void read_again() { rates_.read(now_); }
    // Returns the time at which the step ends. That may be at a threshold.
    Time plan(Time limit, Time longest, bool is_read_within);
    // The run's time is the end of the step, apart from rounding. Adds the blocks of the thresholds that fire.
    void arrive(std::vector<BlockNumber>& blocks);
    // Leaves the variables with their values at the run's time. It evaluates nothing, since the model may have changed.
    void break_off();
    [[nodiscard]] const OdeStepper::Experience& experience() const { return stepper_.experience; }

    [[nodiscard]] bool has_variables() const { return !now_.levels.empty(); }
    [[nodiscard]] bool is_sliding() const { return rates_.is_sliding(); }
    // At any time within the step.
    double level_at(std::size_t row, Time time);
    const Trajectory& trajectory();
    // True if nothing happens at the end of the step, so that its trajectory is all there is to know.
    [[nodiscard]] bool is_smooth_step() const;

private:
    enum class Step { none, plain, surveyed, hop };

    void read(Reading& reading) override;
    [[nodiscard]] const std::vector<Signal>& signals() const override { return rates_.signals(); }

    void step_up_to(Time limit);
    bool settle_on_step(Time& limit);
    bool resolves(Time& limit);
    bool hop();
    [[nodiscard]] double at_event(std::size_t row, Time time, double level) const;
    bool tidy_resting_levels();
    void read_afresh(bool may_slide);
    void note_sizes();
    [[noreturn]] void fail_to_settle(std::size_t signal) const;
    [[noreturn]] void fail_tolerance() const;

    Run& run_;
    const Time& last_event_;
    Rates rates_{run_};
    OdeStepper stepper_{rates_, run_.settings.integration_tolerance};
    StepSurvey survey_{*this};
    Crossings crossings_{run_, rates_};
    Reading now_;
    Time begun_ = 0;
    Count crawling_steps_ = 0;
    Count close_kinks_ = 0;

    // The step that is planned.
    Step step_ = Step::none;
    Time longest_ = 0;
    Reading reached_;
    std::optional<std::size_t> kink_;  // the signal at whose kink it ends
    Trajectory trajectory_;            // empty until it is asked for
    std::array<Levels, 3> samples_;
};

}  // namespace simrun::engine
