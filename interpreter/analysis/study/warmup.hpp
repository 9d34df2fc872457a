// Finds the warm-up period: how long the empty start of a model affects its statistics.
#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>

#include "engine/scheduler/observer.hpp"
#include "engine/settings.hpp"
#include "session/session.hpp"

namespace simrun::analysis {

struct Warmup {
    Time time = 0;
    // False if the pilots were still changing halfway, or if they stopped.
    bool has_settled = true;
    // Half the shortest pilot. A longer warm-up would leave too little of a run, or nothing.
    Time longest = std::numeric_limits<Time>::max();
};

// MSER-5 on the mean of a few pilot runs, which share no random numbers with any replication and write no files.
// Throws StudyInterrupted.
Warmup choose_warmup(const Program& model, Settings settings);

// Scenarios compare only over the same period, so all take the longest warm-up that one needs, if all have time for it.
Time common_warmup(std::span<const Warmup> needs);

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
