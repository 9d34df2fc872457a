// One step of the equations, as long as the tolerance allows, and the levels at any time within it.
//
// Dormand and Prince's explicit method is the cheaper, but a stiff system holds it to the steps of its fastest part.
// Rosenbrock's implicit method has no such limit. Now and then the one that is not in use tries a step long enough to
// make it the cheaper, and takes over if it succeeds.
#pragma once

#include <memory>

#include "engine/integration/rates.hpp"

namespace simrun::engine {

class OdeStepper {
public:
    enum class Outcome { accepted, rejected, hopeless };

    OdeStepper(Rates& rates, double tolerance);
    ~OdeStepper();

    // A step that is this share of the clock, or less, makes no real progress.
    static constexpr double crawling_share = 1e-12;
    // A shorter step would not change the clock.
    static Time shortest_step(Time now);

    // The levels within a step may be asked for, even if its equations have no kinks or thresholds.
    bool is_read_within = false;

    // What it has learnt of the system.
    struct Experience {
        bool is_stiff = false;
        Time length = 0;  // of the next attempt, unless its limit is nearer; 0 at first
        double steps_since_trial = 0;
        double slow_steps = 0;
    } experience;

    // Tries a step that ends by `limit`. `from` must last as long as the step is used.
    Outcome attempt(const Reading& from, Time limit);
    // The next attempt is to be no longer than this.
    void shorten_to(Time length);

    // ---- Of the last attempt

    [[nodiscard]] bool is_implicit() const { return is_implicit_; }
    [[nodiscard]] Time end() const { return end_; }
    [[nodiscard]] double error(std::size_t variable) const { return errors_[variable]; }
    [[nodiscard]] std::size_t worst_variable() const { return worst_; }
    void interpolate(Time time, Levels& levels);

private:
    struct Methods;

    [[nodiscard]] double cost_of_implicit() const;
    Time choose_method(Time time_left);
    void step_explicitly();
    void step_implicitly();
    void differentiate();
    double error_ratio(bool with_noise);
    [[nodiscard]] double rough_error(std::size_t variable) const;
    [[nodiscard]] bool is_roughly_right() const;

    Rates& rates_;
    double tolerance_;
    std::unique_ptr<Methods> methods_;

    bool is_implicit_ = false;
    const Reading* from_ = nullptr;
    Time end_ = 0;
    Levels levels_;
    Levels end_rates_;
    Levels errors_;
    std::size_t worst_ = 0;
    Levels nudged_;
    Levels nudged_rates_;
};

}  // namespace simrun::engine
