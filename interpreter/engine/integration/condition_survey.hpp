// Finds the moment at which a condition changes, if only time passes.
#pragma once

#include <functional>
#include <optional>

#include "engine/integration/step_survey.hpp"

namespace simrun::engine {

// A guard, a check or the relation of a TEST.
struct Condition {
    // Whatever can make its result jump must go through Run::kinks.
    std::function<double(Run&)> evaluate;
    Transaction* subject = nullptr;  // the active transaction, for its operands
    double outcome = 0;              // as it was last found
};

class ConditionSurvey final : private Course {
public:
    enum class Change { none, lasting, passing };  // Level=5 differs only at the very moment
    struct Sighting {
        Time time = 0;
        Change change = Change::none;
        std::optional<Kinks> branches = {};  // that make the change
    };

    explicit ConditionSurvey(Run& run) : run_(run) {}

    // At the run's time. False if its outcome is no longer the same. An error counts as another outcome, so that the
    // model meets it in the proper place.
    bool begin(const Condition& condition);
    // The first change after that, or else a time up to which there is none. It is not beyond `limit`.
    Sighting look(Time limit);

    // Its result at the run's time.
    double evaluate(const Condition& condition, Kinks& kinks, Kinks::Manner manner);
    // Gives the signals their values at the run's time. False if these branches lead to an error there.
    bool try_held(const Condition& condition, Kinks& kinks);

private:
    void read(Reading& reading) override;
    [[nodiscard]] const std::vector<Signal>& signals() const override { return signals_; }

    double evaluate_at(Time time, Kinks& kinks, Kinks::Manner manner);
    bool resolves(Time& end);
    Time first_moment_of_kink(Time beyond);
    Sighting judge(Time time);
    bool differs_in_passing(Time time);

    Run& run_;
    const Condition* condition_ = nullptr;
    Kinks held_;
    Kinks fresh_;
    std::vector<Signal> signals_;  // as they were at the start
    Reading start_;
    StepSurvey survey_{*this};
};

}  // namespace simrun::engine
