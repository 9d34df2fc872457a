// Keeps a run to the measuring period that was asked for from outside the model.
#pragma once

#include <optional>
#include <string>

#include "engine/scheduler/observer.hpp"

namespace simrun::analysis {

// Resets the statistics when the clock reaches the end of the warm-up, and stops a run that is past Settings::until
// before it has begun.
class Period final : public Observer {
public:
    // A warm-up of 0 is none.
    explicit Period(Time warmup) : warmup_(warmup) {}

    // What is wrong, if the run has ended during its warm-up.
    [[nodiscard]] std::optional<std::string> shortfall(const Run& run) const;

    void run_begins(Run& run) override;
    [[nodiscard]] Time next_alarm() const override { return warming_ ? warmup_ : end_of_time; }
    void alarm(Run& run) override;

private:
    Time warmup_;
    bool warming_ = false;
};

}  // namespace simrun::analysis
