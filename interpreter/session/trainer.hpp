// A trainer: a run that takes an operator's input, and shows its state at regular instants, which are called frames.
#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "engine/graph/model.hpp"
#include "engine/scheduler/observer.hpp"
#include "session/pacer.hpp"

namespace simrun::session {

// The line with which an operator ends the run.
inline constexpr const char* halt_line = "HALT";

struct OperatorLine {
    Time time = 0;     // it acts no earlier
    std::string name;  // a place, an event or HALT
    Value value = Value::integer(0);
    bool is_injected = false;  // by an instructor, who is not kept to the names of OPERATOR
    bool is_live = false;

    [[nodiscard]] bool halts() const { return name == halt_line && !is_injected; }
};

// The front end of a trainer: where the operator's lines come from, and where the state of the run is shown.
class OperatorPanel {
public:
    enum class Ending { count, halt, deadlock, error, limit };

    virtual ~OperatorPanel() = default;

    // Lines known in advance, asked for once.
    virtual std::vector<OperatorLine> scripted_lines() = 0;
    // Hears what has been said while the run was waiting for real time. Neither this nor the next one waits.
    virtual void listen(Run& run) = 0;
    // The live lines that are due at this frame.
    virtual std::vector<OperatorLine> live_lines(Run& run) = 0;
    [[nodiscard]] virtual bool is_live() const = 0;
    [[nodiscard]] virtual bool live_input_has_ended() const = 0;
    virtual Tempo& tempo() = 0;

    virtual void run_begins(Run& run) = 0;
    virtual void applied(Run& run, const OperatorLine& line) = 0;
    virtual void refused(Run& run, const std::string& reason) = 0;
    // `gauges` are the values of the WATCH statements.
    virtual void show_frame(Run& run, const std::vector<Value>& gauges) = 0;
    virtual void run_ends(Run& run, Ending ending) = 0;
};

// A model with OPERATOR or WATCH has its frames even with no panel, so that a replay takes the same steps.
class Trainer final : public Observer, public Input {
public:
    Trainer(const Model& model, Run& run) : model_(model), run_(run) {}

    void attach(OperatorPanel& panel);
    [[nodiscard]] bool takes_input() const { return takes_input_; }
    // The operator has said HALT.
    [[nodiscard]] bool has_halted() const { return halted_; }
    void listen();
    void tell_ending(OperatorPanel::Ending ending);

    [[nodiscard]] Detail detail(const Run& /*run*/) const override {
        return model_.net.has_frames() || takes_input_ ? Detail::instants : Detail::runs;
    }
    void run_begins(Run& run) override;
    void cleared() override { next_frame_ = first_frame(); }
    void instant_begins(Run& run) override;
    void instant_ends(Run& run) override;
    bool pauses_before(Run& /*run*/, const Next& /*next*/) override { return halted_; }

    [[nodiscard]] Time next_due() const override { return scripted_.empty() ? end_of_time : scripted_.begin()->first; }
    [[nodiscard]] Time next_frame() const override { return next_frame_; }
    [[nodiscard]] bool is_due() const override;
    void apply() override;
    bool keeps_run_going() override;

private:
    [[nodiscard]] bool is_live() const { return panel_ != nullptr && panel_->is_live(); }
    [[nodiscard]] bool is_scripted_line_due() const;
    void apply(const OperatorLine& line);
    void add_token(nets::Place& place, const OperatorLine& line);

    [[nodiscard]] bool is_frame() const { return next_frame_ <= run_.now(); }
    [[nodiscard]] Time first_frame() const { return model_.net.has_frames() ? 0 : end_of_time; }
    [[nodiscard]] Time frame_after_now() const;

    const Model& model_;
    Run& run_;
    OperatorPanel* panel_ = nullptr;
    std::multimap<Time, OperatorLine> scripted_;
    std::deque<OperatorLine> live_;  // those of this frame
    Time next_frame_ = first_frame();
    bool takes_input_ = false;
    bool input_has_ended_ = false;  // as of the last frame, so that its HALT never comes between two instants
    bool halted_ = false;
};

}  // namespace simrun::session
