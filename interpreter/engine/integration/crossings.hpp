// Decides when an integrated variable has crossed a threshold.
#pragma once

#include <vector>

#include "engine/integration/step_survey.hpp"

namespace simrun::engine {

class Crossings {
public:
    Crossings(Run& run, const Rates& rates) : run_(run), rates_(rates) {}

    // After the events of an instant. A variable that they changed has jumped, which is not a crossing.
    void begin(const Reading& now);
    // Cuts the step at its first crossing, if it has one. `ends_a_root` says that it ends where a root has come to 0.
    void find(StepSurvey& step, const OdeStepper& stepper, bool ends_a_root);
    // The step has been taken, up to `now`. Each variable that has crossed is put exactly on its threshold.
    void land(Reading& now);
    [[nodiscard]] bool has_any() const;
    // The branches have been chosen again. Adds the block of each threshold that fires, for that step or for a jump.
    void fire(const Reading& now, std::vector<BlockNumber>& blocks);
    // In place of land() and fire(): an event has ended the step early.
    void break_off(const Reading& now);

private:
    struct Watched {
        Threshold* threshold;
        std::size_t variable;
        std::size_t mark;
        bool is_steered = false;  // an event has just left it on the level, with a new rate
        double error = 0;         // of the last step
        bool has_crossed = false;

        [[nodiscard]] Threshold::History& history() const { return threshold->history; }
        [[nodiscard]] double gap(const Reading& at) const { return at.levels[variable] - at.marks[mark]; }
        [[nodiscard]] double rounding(const Reading& at) const;
    };

    [[nodiscard]] double nearness(const Watched& watched, const Reading& at) const;
    [[nodiscard]] double wander(const Watched& watched, const Reading& at) const;
    bool cut_at_crossing(const Watched& watched, StepSurvey& step) const;
    bool cut_at_leaving(const Watched& watched, StepSurvey& step) const;
    [[nodiscard]] bool has_arrived(const Watched& watched, const StepSurvey& step, bool ends_a_root) const;
    void count_crossing(const Watched& watched, Time time) const;

    Run& run_;
    const Rates& rates_;
    std::vector<Watched> watched_;
};

}  // namespace simrun::engine
