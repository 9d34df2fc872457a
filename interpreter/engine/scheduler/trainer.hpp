// Keeps the frames of a model with OPERATOR or WATCH, and applies an operator's lines when they are due.
#pragma once

#include <map>

#include "engine/graph/model.hpp"
#include "engine/scheduler/operator_panel.hpp"
#include "engine/scheduler/timekeeper.hpp"

namespace simrun::engine {

class Trainer {
public:
    Trainer(const Model& model, Run& run, const Timekeeper& timekeeper)
        : model_(model), run_(run), timekeeper_(timekeeper) {}

    void attach(OperatorPanel& panel);
    [[nodiscard]] bool is_attached() const { return panel_ != nullptr; }
    [[nodiscard]] bool takes_input() const { return takes_input_; }

    // The clock is at 0.
    void restart() { next_frame_ = model_.net.has_frames() ? 0 : end_of_time; }
    void run_begins();
    void run_ends(OperatorPanel::Ending ending);

    // The exact time of the next line known in advance, and the instant of the next frame.
    [[nodiscard]] Time next_line() const { return scripted_.empty() ? end_of_time : scripted_.begin()->first; }
    [[nodiscard]] Time next_frame() const { return next_frame_; }
    [[nodiscard]] bool is_live() const { return panel_ != nullptr && panel_->is_live(); }

    void instant_begins() {
        if (is_frame()) {
            collect_live_lines();
        }
    }
    // False if none is due.
    bool apply_line() { return takes_input_ && apply_first_line(); }
    void instant_ends() {
        if (is_frame()) {
            show_frame();
        }
    }
    // Nothing is ahead. If the live input has ended too, that acts as HALT.
    void halt_if_input_ended();

    [[nodiscard]] bool has_halted() const { return halted_; }

private:
    using Lines = std::multimap<Time, OperatorLine>;

    [[nodiscard]] bool is_frame() const { return next_frame_ <= run_.now(); }
    void collect_live_lines();
    bool apply_first_line();
    void apply(const OperatorLine& line);
    void show_frame();

    const Model& model_;
    Run& run_;
    const Timekeeper& timekeeper_;
    OperatorPanel* panel_ = nullptr;
    Lines scripted_;
    Lines live_;
    Time next_frame_ = end_of_time;
    bool takes_input_ = false;
    bool halted_ = false;
};

}  // namespace simrun::engine
