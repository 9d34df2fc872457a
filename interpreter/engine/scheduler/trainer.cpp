#include "engine/scheduler/trainer.hpp"

#include "engine/graph/traced_error.hpp"
#include "engine/nets/tokens.hpp"
#include "engine/peek.hpp"

namespace simrun::engine {

void Trainer::attach(OperatorPanel& panel) {
    panel_ = &panel;
    for (const OperatorLine& line : panel.scripted_lines()) {
        scripted_.emplace(line.time, line);
    }
    takes_input_ = !scripted_.empty() || panel.is_live();
}

void Trainer::run_begins() {
    halted_ = false;
    if (panel_ != nullptr) {
        panel_->run_begins(run_);
    }
    if (is_live() && run_.net.clocks.speed == 0) {
        throw RunError("live input needs a speed above 0", "give PACE a speed, or add --pace 1");
    }
    // A PACE since the last run may have changed the period.
    if (model_.net.has_frames() && !is_frame()) {
        next_frame_ = timekeeper_.next_frame();
    }
    instant_begins();
}

void Trainer::run_ends(OperatorPanel::Ending ending) {
    if (panel_ != nullptr) {
        panel_->run_ends(run_, halted_ ? OperatorPanel::Ending::halt : ending);
    }
}

void Trainer::collect_live_lines() {
    if (is_live()) {
        for (const OperatorLine& line : panel_->live_lines(run_)) {
            live_.emplace(std::max(line.time, run_.now()), line);
        }
    }
}

bool Trainer::apply_first_line() {
    const Time now = run_.now();
    Lines* due = nullptr;
    if (timekeeper_.instant_of(next_line(), now) <= now) {
        due = &scripted_;
    } else if (is_frame() && !live_.empty() && live_.begin()->first <= now) {
        due = &live_;
    }
    if (due != nullptr) {
        apply(due->extract(due->begin()).mapped());
    }
    return due != nullptr;
}

void Trainer::apply(const OperatorLine& line) {
    if (line.name == "HALT") {
        halted_ = true;
        panel_->applied(run_, line);
        return;
    }
    const auto is_named = [&](const Entity* entity) { return entity->name() == line.name; };
    const nets::Net& net = run_.net;
    if (const auto event = std::ranges::find_if(net.events, is_named); event != net.events.end()) {
        nets::schedule_event(run_, **event, 0, line.value);
    } else if (nets::Place& place = **std::ranges::find_if(net.places, is_named); place.room() > 0) {
        Transaction& token = run_.transactions.create(0, no_block, run_.now());
        token.parameters()[1] = line.value;
        nets::deposit(run_, place, token);
    } else {
        panel_->refused(run_, fmt::format("place {} is full", line.name));
        return;
    }
    panel_->applied(run_, line);
}

void Trainer::halt_if_input_ended() {
    if (live_.empty() && panel_->live_input_has_ended()) {
        apply({run_.now(), "HALT"});
    }
}

// The values are read even if nobody sees them, so that a faulty one stops a run and its replay alike.
void Trainer::show_frame() {
    run_.active = nullptr;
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
    next_frame_ = timekeeper_.next_frame();
}

}  // namespace simrun::engine
