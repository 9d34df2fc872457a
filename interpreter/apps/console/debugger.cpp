#include "apps/console/debugger.hpp"

#include "engine/peek.hpp"
#include "source/excerpt.hpp"

namespace simrun::apps {
namespace {

// An experiment would take a paused run for a finished one, and GPSS's own STEP has no count to go on with.
bool can_pause(const Run& run) {
    return run.frame == nullptr && run.termination_count() > 0;
}

}  // namespace

Debugger::Debugger(const Model& model, Interrupts& interrupts, std::ostream& out, int decimals)
    : model_(model), interrupts_(interrupts), out_(out), decimals_(decimals) {}

Count Debugger::add(Trap trap) {
    traps_.emplace(++last_number_, std::move(trap));
    return last_number_;
}

void Debugger::step(Count entries) {
    steps_shown_ = make_text_trace(model_, out_, decimals_);
    steps_left_ = entries;
}

void Debugger::forget_orders() {
    steps_shown_.reset();
    pauses_at_start_ = passes_ = has_run_ = false;
}

void Debugger::run_begins(Run& run) {
    has_run_ = run.frame == nullptr;
    reason_.clear();
}

bool Debugger::halts_before(Run& run, const Transaction& active) {
    if (std::exchange(passes_, false)) {
        return false;
    }
    const bool interrupted = interrupts_.pause.load(std::memory_order_relaxed);
    if (!can_pause(run)) {
        if (interrupted) {
            interrupts_.stop = true;
        }
        return false;
    }
    reason_ = interrupted ? "interrupted" : "";
    for (auto place = traps_.begin(); place != traps_.end();) {
        auto& [number, trap] = *place;
        const bool sprung = springs(number, trap, run, active);
        if (sprung) {
            reason_ += fmt::format("{}breakpoint {}: {}", reason_.empty() ? "" : "\n", number, trap.text);
        }
        place = sprung && trap.time ? traps_.erase(place) : std::next(place);
    }
    return !reason_.empty() || pauses_at_start_ || (steps_shown_ && steps_left_ <= 0);
}

bool Debugger::springs(Count number, Trap& trap, Run& run, const Transaction& active) {
    if (trap.time) {
        return run.now() >= *trap.time;
    }
    if (trap.block != no_block) {
        return trap.block == active.next_block && (!trap.condition.is_given() || holds(number, trap, run));
    }
    // A condition alone would otherwise pause at every move for as long as it holds.
    const bool was_true = std::exchange(trap.was_true, holds(number, trap, run));
    return trap.was_true && !was_true;
}

// A condition may well fail for some transactions, such as those that lack a parameter.
bool Debugger::holds(Count number, Trap& trap, Run& run) {
    try {
        return peek(run, trap.condition).number() != 0;
    } catch (const RunError& error) {
        if (!std::exchange(trap.has_failed, true)) {
            out_ << fmt::format("breakpoint {} counts as false whenever it fails: {}\n", number,
                                printable(error.what()));
        }
        return false;
    }
}

void Debugger::entered(Run& run, const Transaction& transaction) {
    if (steps_shown_ && run.frame == nullptr) {
        steps_shown_->move(run.now(), transaction);
        --steps_left_;
    }
}

}  // namespace simrun::apps
