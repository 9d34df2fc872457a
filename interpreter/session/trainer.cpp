#include "session/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/graph/traced_error.hpp"
#include "engine/nets/tokens.hpp"
#include "engine/run.hpp"
#include "engine/scheduler/time_step.hpp"

namespace simrun::session {
namespace {

// A place may show as empty and still have no room.
std::string why_no_room(const nets::Net& net, const nets::Place& place) {
    for (const nets::Transition* writer : net.readers) {
        for (const nets::Arc& output : writer->outputs) {
            if (output.place == &place && output.booked) {
                return fmt::format("the room in place {} is reserved until transition {} ends its firing", place.name(),
                                   writer->name());
            }
        }
    }
    return fmt::format("place {} is full", place.name());
}

}  // namespace

void Trainer::attach(OperatorPanel& panel) {
    panel_ = &panel;
    for (const OperatorLine& line : panel.scripted_lines()) {
        scripted_.emplace(line.time, line);
    }
    takes_input_ = !scripted_.empty() || panel.is_live();
}

void Trainer::run_begins(Run& run) {
    halted_ = false;
    if (panel_ != nullptr) {
        panel_->run_begins(run_);
    }
    if (is_live() && panel_->tempo().speed_of(run_) == 0) {
        throw RunError("live input needs a speed above 0", "give PACE a speed", Code::needs_pace);
    }
    // A PACE since the last run may have changed the period.
    if (model_.net.has_frames() && !is_frame()) {
        next_frame_ = frame_after_now();
    }
    instant_begins(run);
}

void Trainer::listen() {
    if (is_live()) {
        panel_->listen(run_);
    }
}

void Trainer::tell_ending(OperatorPanel::Ending ending) {
    if (panel_ != nullptr) {
        panel_->run_ends(run_, ending);
    }
}

void Trainer::instant_begins(Run& /*run*/) {
    if (is_frame() && is_live()) {
        for (OperatorLine& line : panel_->live_lines(run_)) {
            live_.push_back(std::move(line));
        }
        input_has_ended_ = panel_->live_input_has_ended();
    }
}

bool Trainer::is_scripted_line_due() const {
    return engine::is_due(run_, next_due(), run_.now());
}

bool Trainer::is_due() const {
    return is_scripted_line_due() || (is_frame() && !live_.empty());
}

void Trainer::apply() {
    if (is_scripted_line_due()) {
        apply(scripted_.extract(scripted_.begin()).mapped());
        return;
    }
    const OperatorLine line = std::move(live_.front());
    live_.pop_front();
    apply(line);
}

// A line is recorded before it acts, so that a replay meets the same run-time error if it causes one.
void Trainer::apply(const OperatorLine& line) {
    const auto is_named = [&](const Entity* entity) { return entity->name() == line.name; };
    const nets::Net& net = run_.net;
    if (line.halts()) {
        panel_->applied(run_, line);
        halted_ = true;
    } else if (const auto event = std::ranges::find_if(net.events, is_named); event != net.events.end()) {
        panel_->applied(run_, line);
        nets::schedule_event(run_, **event, 0, line.value);
    } else {
        add_token(**std::ranges::find_if(net.places, is_named), line);
    }
}

void Trainer::add_token(nets::Place& place, const OperatorLine& line) {
    if (place.room() <= 0) {
        panel_->refused(run_, why_no_room(run_.net, place));
        return;
    }
    panel_->applied(run_, line);
    Transaction& token = run_.transactions.create(0, no_block, run_.now());
    token.parameters()[1] = line.value;
    // The library's components keep what a token carries there.
    const NameId carried = line.is_injected ? model_.vocabulary.symbols.find("VALUE") : no_name;
    if (carried != no_name && run_.names.source(carried) == Names::Source::system) {
        token.parameters()[run_.names.entity_number(carried)] = line.value;
    }
    nets::deposit(run_, place, token);
}

// If the live input has ended too, that acts as HALT.
bool Trainer::keeps_run_going() {
    if (input_has_ended_ && live_.empty()) {
        apply({run_.now(), halt_line});
    }
    return is_live();
}

// The values are read even if they are not shown, so that an error in one ends a run and its replay alike.
void Trainer::instant_ends(Run& /*run*/) {
    if (!is_frame()) {
        return;
    }
    std::vector<Value> gauges;
    for (const NetPlan::Gauge& gauge : model_.net.gauges) {
        try {
            gauges.push_back(peek(run_, gauge.value));
        } catch (const RunError&) {
            rethrow_through(gauge.label.span, "in this WATCH");
        }
    }
    if (panel_ != nullptr) {
        panel_->show_frame(run_, gauges);
    }
    next_frame_ = frame_after_now();
}

Time Trainer::frame_after_now() const {
    const Time now = run_.now();
    const Time period = run_.net.clocks.frame_period;
    double frame = std::floor((now + step_tolerance * run_.net.clocks.step) / period);
    if (frame > most_steps) {
        fail("the frame period {:g} is too small to count up to time {:g}", period, now);
    }
    while (engine::is_due(run_, frame * period, now)) {
        ++frame;
    }
    return instant_of(run_, frame * period, now);
}

}  // namespace simrun::session
