#include "engine/scheduler/scheduler.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "engine/scheduler/standstill.hpp"
#include "source/decimal.hpp"

namespace simrun::engine {
namespace {

class EndOfModel final : public Block {
public:
    Step attempt(Run& /*run*/, Transaction& /*active*/) const override {
        throw RunError("the transaction has gone past the last block", "end the model with a TERMINATE");
    }
};

}  // namespace

Scheduler::Scheduler(const Model& model, Run& run)
    : model_(model),
      run_(run),
      blocks_{nullptr},
      integrator_(run),
      stall_watch_(model, run),
      end_of_model_(std::make_unique<EndOfModel>()) {
    for (const PlacedBlock& placed : model.blocks) {
        blocks_.push_back(placed.block.get());
    }
    end_of_model_->place_at(model.block_count());
    blocks_.push_back(end_of_model_.get());
    loop_.blocks = blocks_.data();
}

Scheduler::Halt Scheduler::move(bool watched) {
    const Halt finished = stepping_ ? Halt::steps_done : Halt::count_reached;
    Count until_check = stall_watch_.restart();
    if (with_net_ && agenda_first_ && !serve_agenda()) {
        return finished;
    }
    for (Pause pause = Pause::nothing_ready; pause != Pause::count_reached || stepping_;) {
        if (pause != Pause::attempts_spent) {
            Transaction* const next = next_to_move();
            if (next == nullptr) {
                return finished;
            }
            run_.active = next;
        }
        if (const std::optional<Halt> halt = watched ? reason_to_halt(*run_.active) : std::nullopt) {
            run_.chains.put_back(*run_.active);
            return *halt;
        }
        if (until_check <= 0) {
            loop_.tried = &blocks_[run_.active->next_block];
            until_check = stall_watch_.check();
            notify(observers_, &Observer::checkpoint);
        }
        loop_.attempts_left = watched ? 1 : until_check;
        until_check -= loop_.attempts_left;
        pause = move_transactions(run_, loop_);
        until_check += loop_.attempts_left;
    }
    return Halt::count_reached;
}

// Null if the run is to end instead.
Transaction* Scheduler::next_to_move() {
    if (run_.chains.has_ready()) {
        return &run_.chains.take_ready();
    }
    run_.call_guard.progress();
    return with_net_ ? work_with_net() : advance_clock_with_care();
}

Transaction* Scheduler::advance_clock_with_care() {
    EventChains& chains = run_.chains;
    run_.active = nullptr;
    loop_.tried = nullptr;
    notify(close_observers_, &Observer::instant_ends);
    Transaction* next = nullptr;
    while (next == nullptr) {
        if (!chains.has_future() && end_time_ == end_of_time) {
            return stepping_ && steps_left_ <= 0 ? nullptr : throw explain_standstill(model_, run_);
        }
        const Time pause = std::max(run_.now(), std::min(end_time_, next_alarm()));
        drift_to(chains.has_future() ? std::min(pause, chains.next_event_time()) : pause);
        if (chains.has_future() && chains.next_event_time() <= pause) {
            next = chains.advance_to_next_event();
            continue;
        }
        chains.drift_to(pause);
        if (!goes_on_after(pause)) {
            return nullptr;
        }
    }
    loop_.plain_until = close_observers_.empty() && run_.equations.empty() ? std::min(end_time_, next_alarm()) : 0;
    chains.put_back(*next);
    notify(close_observers_, &Observer::instant_begins);
    return &chains.take_ready();
}

// The clock has come to an observer's alarm, or to the end of the run.
bool Scheduler::goes_on_after(Time pause) {
    for (Observer* observer : observers_) {
        if (observer->next_alarm() <= pause) {
            observer->alarm(run_);
        }
    }
    if (pause >= end_time_) {
        run_.set_termination_count(0);
    }
    return pause < end_time_;
}

// A threshold that is crossed on the way ends the drift early, with an event due.
void Scheduler::drift_to(Time time) {
    if (!run_.equations.empty()) {
        integrator_.advance(time, [this] { notify(close_observers_, &Observer::drifted); });
    }
}

Time Scheduler::next_alarm() const {
    Time earliest = end_of_time;
    for (const Observer* observer : observers_) {
        earliest = std::min(earliest, observer->next_alarm());
    }
    return earliest;
}

void Scheduler::notify(const std::vector<Observer*>& observers, void (Observer::*event)(Run&)) {
    for (Observer* observer : observers) {
        (observer->*event)(run_);
    }
}

void Scheduler::observe(Observer& observer) {
    observers_.push_back(&observer);
    observer_may_halt_ = observer_may_halt_ || observer.may_halt();
    if (observer.is_close()) {
        close_observers_.push_back(&observer);
    }
}

void Scheduler::entered(const Transaction& transaction) {
    --steps_left_;
    for (Observer* observer : close_observers_) {
        observer->entered(run_, transaction);
    }
}

std::optional<Scheduler::Halt> Scheduler::reason_to_halt(const Transaction& active) {
    if (stepping_ && steps_left_ <= 0) {
        return Halt::steps_done;
    }
    bool hit = !stepping_ && std::any_of(breakpoints_.begin(), breakpoints_.end(), [&](const Breakpoint& each) {
        return (each.transaction == 0 || each.transaction == active.number) &&
               (each.block == no_block || each.block == active.next_block);
    });
    for (Observer* observer : close_observers_) {
        hit = observer->halts_before(run_, active) || hit;
    }
    return !std::exchange(pass_breakpoint_, false) && hit ? std::optional(Halt::breakpoint) : std::nullopt;
}

Scheduler::Halt Scheduler::move_guarded(bool watched) {
    const ScopedValue under_way(moving_, true);
    loop_.plain_until = net_plain_until_ = 0;
    loop_.tried = nullptr;
    run_.watch_entries(stepping_ || !close_observers_.empty());
    notify(observers_, &Observer::run_begins);
    std::optional<Stop> stop;
    Halt halt = Halt::count_reached;
    with_net_ = model_.net.has_net() || model_.net.has_frames() || run_.net.clocks.chosen || trainer_.is_attached();
    run_.net.at_standstill = false;
    timekeeper_.run_begins();
    try {
        trainer_.run_begins();
        halt = move(watched);
    } catch (const RunError& error) {
        stop = stop_here(error);
    } catch (const std::bad_alloc&) {
        stop = stop_here(RunError("out of memory", {}, Code::out_of_memory));
    } catch (const Stop& explained) {
        stop = explained;
    }
    timekeeper_.run_ends();
    trainer_.run_ends(ending_of(stop, halt));
    notify(observers_, &Observer::run_ends);
    return stop ? throw Stop(*stop) : halt;
}

Stop Scheduler::stop_here(const RunError& error) {
    Stop stop(error, position());
    stop.during_run = true;
    std::string circumstances = "at time " + fixed(run_.now(), 3);
    if (loop_.tried != nullptr) {
        circumstances += fmt::format(", in block {} ({})", (*loop_.tried)->location(),
                                     model_.block((*loop_.tried)->location()).verb);
    }
    if (const WrittenName* subject = net_.subject(); subject != nullptr && subject->name != no_name) {
        circumstances += ", in " + run_.names.text(subject->name);
    }
    net_.forget_subject();
    if (Transaction* active = run_.active) {
        circumstances += fmt::format(", transaction {}", active->number);
        if (active->state == State::moving) {
            run_.chains.put_back(*active);
        }
    }
    stop.diagnostic.notes.push_back({std::nullopt, "stopped " + circumstances});
    return stop;
}

std::optional<Span> Scheduler::position() const {
    if (net_.subject() != nullptr) {
        return net_.subject()->span;
    }
    return moving_ && loop_.tried != nullptr ? std::optional(model_.block((*loop_.tried)->location()).span)
                                             : std::nullopt;
}

void Scheduler::prime() {
    const ScopedValue under_way(moving_, true);
    run_.active = nullptr;
    loop_.tried = nullptr;
    try {
        net_.build();
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            loop_.tried = &blocks_[block];
            blocks_[block]->prime(run_);
        }
    } catch (const RunError& error) {
        throw stop_here(error);
    }
}

Scheduler::Halt Scheduler::run_until_count(bool pass_breakpoint) {
    pass_breakpoint_ = pass_breakpoint;
    return move_guarded(can_halt());
}

void Scheduler::step(Count entries) {
    const ScopedValue one_by_one(stepping_, true);
    steps_left_ = entries;
    pass_breakpoint_ = true;
    move_guarded(true);
}

void Scheduler::set_breakpoint(Breakpoint breakpoint, bool on) {
    if (on) {
        breakpoints_.push_back(breakpoint);
        return;
    }
    std::erase_if(breakpoints_, [&](const Breakpoint& each) {
        return (breakpoint.transaction == 0 || each.transaction == breakpoint.transaction) &&
               (breakpoint.block == no_block || each.block == breakpoint.block);
    });
}

}  // namespace simrun::engine
