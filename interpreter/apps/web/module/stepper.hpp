// Pauses a run at a chosen moment. It hears nothing until the moment is near, so that the way there is at full speed.
#pragma once

#include <optional>
#include <utility>

#include "session/session.hpp"

namespace simrun::apps {

// A run rests before each move, and before each change of the clock. A moment names one such rest in every replay.
struct Moment {
    Count moves = 0;
    Count clears = 0;  // each has set the clock back
    Time clock = 0;
};

struct Target {
    Moment moment;           // the run pauses at the first rest that is not before it
    bool needs_move = true;  // and only before a move
};

class Stepper final : public Observer {
public:
    explicit Stepper(Session& session) : session_(session) {}

    // With none, the run goes on to its end.
    std::optional<Target> target;

    [[nodiscard]] Moment now() const { return {session_.moves(), clears_, session_.run().now()}; }
    [[nodiscard]] Count runs() const { return runs_; }
    // Whether it has paused the run. Ask after each advance: until then it will not do so again.
    bool take_arrival() { return std::exchange(has_arrived_, false); }
    // How many moves preceded the instant of the last move. It is known once a distant target has been reached.
    [[nodiscard]] Count instant_start() const { return instant_start_; }
    // The share of the present run that is done, if anything tells it.
    [[nodiscard]] std::optional<double> progress() const;

    [[nodiscard]] Detail detail(const Run& run) const override;
    void run_begins(Run& run) override;
    void run_ends(Run& run) override { unfinished_ = {run.termination_count(), run.end_time()}; }
    void cleared() override { ++clears_; }
    bool pauses_before(Run& run, const Next& next) override;

private:
    Session& session_;
    Count runs_ = 0;
    Count clears_ = 0;
    bool has_arrived_ = false;
    std::pair<Count, Time> instant_ = {-1, 0};  // the clears and the clock
    Count instant_start_ = 0;
    std::pair<Count, Time> unfinished_ = {0, end_of_time};  // the count and the end time that the last run left
    Count first_count_ = 0;
    Time first_time_ = 0;
};

}  // namespace simrun::apps
