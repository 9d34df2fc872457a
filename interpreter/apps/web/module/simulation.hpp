// One model being run for the page, in slices, and only forwards. After each slice the page gets a frame.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "analysis/study/warmup.hpp"
#include "apps/web/module/breakpoint_list.hpp"
#include "apps/web/module/instrument.hpp"
#include "apps/web/module/loaded_model.hpp"
#include "apps/web/module/pace_clock.hpp"
#include "apps/web/module/stepper.hpp"
#include "apps/web/module/transcript.hpp"

namespace simrun::apps {

// When a slice is to end.
class Deadline {
public:
    explicit Deadline(double seconds) : end_(SystemClock().seconds() + seconds) {}
    [[nodiscard]] bool has_passed() const { return SystemClock().seconds() >= end_; }

private:
    double end_;
};

class Simulation {
public:
    // Where a slice has left it.
    enum class Stage {
        on_its_way,
        waiting,  // for real time
        at_target,
        at_breakpoint,
        halted,  // no run is under way, but one is unfinished, or the model has commands left
        ended,
    };

    // An interactive one may have a run that cannot end by itself.
    Simulation(const Language& language, const Json& input, const std::string& date, bool is_interactive);

    [[nodiscard]] bool can_run() const { return session_.has_value(); }
    [[nodiscard]] const Program& program() const { return model_.program; }

    // By the instrument's name.
    void wish_for(Json wishes);
    void set_breakpoints(const Json& list);

    // With no target it goes on to the end. Unless it `keeps_pace`, a paced model does not wait.
    Stage advance(const std::optional<Target>& target, bool keeps_pace, Deadline deadline);
    // The user has paused it wherever it is.
    void hold();

    // What a user can do to it. The next advance() performs the command.
    void command(const std::string& text);
    void end_halt();
    // Ends the run where it is, with a report.
    void stop();

    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] bool is_under_way() const { return stage_ < Stage::halted; }
    [[nodiscard]] const Stepper& stepper() const { return *stepper_; }

    // All of a frame but its output.
    Json frame();
    Json collect_output() { return transcript_.collect(); }
    // The output so far as CSV and JSON.
    Json records();
    // What the model has written so far.
    Json written_files();

private:
    // How things stood before a typed command. One that runs nothing leaves them so.
    struct BeforeCommand {
        Count runs;
        bool has_ended;
    };

    Stage advance_by(Count budget, bool keeps_pace);
    Stage stage_after(Status status);
    [[nodiscard]] const char* status_name() const;
    Json next_move();

    PaceClock clock_;
    Transcript transcript_;
    LoadedModel model_;
    std::optional<Period> period_;
    std::optional<Session> session_;  // none if the model has an error
    std::optional<BreakpointList> breakpoints_;
    std::optional<Stepper> stepper_;
    std::map<std::string, std::unique_ptr<Instrument>> instruments_;
    Json wishes_ = Json::object();

    Stage stage_ = Stage::ended;
    Status ending_ = Status::done;
    bool is_stopped_ = false;
    bool is_held_ = false;
    std::optional<BeforeCommand> before_command_;
    Json hits_ = Json::array();
};

}  // namespace simrun::apps
