// How the Scheduler finds its next transaction in a model with a net, events, frames or a clock of its own choosing.
#include <algorithm>

#include "engine/scheduler/deadlock.hpp"
#include "engine/scheduler/scheduler.hpp"
#include "engine/scheduler/standstill.hpp"

namespace simrun::engine {

void Scheduler::prime_net() {
    const ScopedValue under_way(moving_, true);
    if (run_.net.primed) {
        return;
    }
    run_.active = nullptr;
    loop_.tried = nullptr;
    agenda_first_ = true;
    trainer_.restart();
    run_.watch_entries(!close_observers_.empty());
    try {
        net_.prime();
    } catch (const RunError& error) {
        throw stop_here(error);
    }
}

void Scheduler::net_moved(const NetMove& move) {
    for (Observer* observer : close_observers_) {
        observer->net_moved(run_, move);
    }
}

// True if serve_agenda() would have nothing to do.
inline bool Scheduler::agenda_is_quiet() const {
    return run_.now() < net_plain_until_ && run_.net.agenda.earliest() > run_.now() && run_.termination_count() > 0 &&
           !agenda_first_;
}

// What begin_next_instant() comes to when only the agenda and the future events chain matter. False if more does.
inline bool Scheduler::begin_plain_instant() {
    EventChains& chains = run_.chains;
    const Time arrival = chains.has_future() ? chains.next_event_time() : end_of_time;
    const Time next = std::min(arrival, run_.net.agenda.earliest());
    if (next >= net_plain_until_ || next <= run_.now()) {
        return false;
    }
    chains.drift_to(next);
    if (arrival == next) {
        chains.release_next();
    }
    clock_moved();
    agenda_first_ = true;
    return true;
}

inline void Scheduler::clock_moved() {
    run_.chains.clock_moved();
    net_.clock_moved();
    run_.call_guard.progress();
}

// Nothing is ready. Null if the run is to end.
Transaction* Scheduler::work_with_net() {
    EventChains& chains = run_.chains;
    loop_.tried = nullptr;
    for (;;) {
        if (!agenda_is_quiet() && !serve_agenda()) {
            return nullptr;
        }
        if (chains.has_ready()) {
            return &chains.take_ready();
        }
        run_.active = nullptr;
        if (net_.evaluate_check() || net_.let_reader_act() || trainer_.apply_line()) {
            continue;
        }
        if (begin_plain_instant()) {
            continue;
        }
        trainer_.instant_ends();
        notify(close_observers_, &Observer::instant_ends);
        if (!begin_next_instant()) {
            return nullptr;
        }
        const bool is_plain = close_observers_.empty() && run_.equations.empty() && !trainer_.is_attached() &&
                              !run_.net.clocks.chosen && !model_.net.has_frames();
        net_plain_until_ = is_plain && !stepping_ ? std::min(end_time_, next_alarm()) : 0;
        notify(close_observers_, &Observer::instant_begins);
    }
}

// The agenda comes before the transactions of its instant. False if the run is to end.
bool Scheduler::serve_agenda() {
    constexpr std::uint32_t between_checkpoints = 4096;
    agenda_first_ = true;
    for (;;) {
        if ((stepping_ ? steps_left_ <= 0 : run_.termination_count() <= 0) || trainer_.has_halted()) {
            run_.active = nullptr;
            return false;
        }
        if (++net_turns_ % between_checkpoints == 0) [[unlikely]] {
            run_.active = nullptr;
            run_.call_guard.stop_if_interrupted();
            notify(observers_, &Observer::checkpoint);
        }
        if (timekeeper_.instant_of(run_.net.agenda.earliest(), run_.now()) > run_.now()) {
            agenda_first_ = false;
            return true;
        }
        net_.serve_first_on_agenda();
        --steps_left_;
    }
}

// False if the run is to end instead.
bool Scheduler::begin_next_instant() {
    EventChains& chains = run_.chains;
    const Time last = run_.now();
    const auto next_arrival = [&] { return chains.has_future() ? chains.next_event_time() : end_of_time; };
    for (;;) {
        const Time due = std::min({next_arrival(), run_.net.agenda.earliest(), trainer_.next_line()});
        if (due == end_of_time && end_time_ == end_of_time && !outlasts_standstill()) {
            return false;
        }
        const Time next = std::min(timekeeper_.instant_of(due, last), trainer_.next_frame());
        const Time before = run_.now();
        const Time pause = std::max(before, std::min(end_time_, next_alarm()));
        const Time goal = std::min(next, pause);
        drift_to(goal);
        if (run_.now() > before && run_.now() < goal) {
            continue;  // a threshold was crossed
        }
        timekeeper_.wait_for(goal);
        chains.drift_to(goal);
        if (next <= pause) {
            break;
        }
        if (!goes_on_after(pause)) {
            return false;
        }
    }
    while (timekeeper_.instant_of(next_arrival(), last) <= run_.now()) {
        chains.release_next();
    }
    if (run_.now() > last) {
        clock_moved();
    }
    trainer_.instant_begins();
    return true;
}

// Nothing is ahead. Only a live operator can keep the run going.
bool Scheduler::outlasts_standstill() {
    if (trainer_.is_live()) {
        trainer_.halt_if_input_ended();
        return !trainer_.has_halted();
    }
    run_.net.at_standstill = true;
    throw model_.net.has_net() ? explain_deadlock(model_, run_) : explain_standstill(model_, run_);
}

OperatorPanel::Ending Scheduler::ending_of(const std::optional<Stop>& stop, Halt halt) const {
    using Ending = OperatorPanel::Ending;
    if (!stop) {
        return halt == Halt::count_reached ? Ending::count : Ending::halt;
    }
    if (stop->diagnostic.severity == Severity::error) {
        return run_.net.at_standstill ? Ending::deadlock : Ending::error;
    }
    return is_limit(stop->diagnostic.code) ? Ending::limit : Ending::halt;
}

}  // namespace simrun::engine
