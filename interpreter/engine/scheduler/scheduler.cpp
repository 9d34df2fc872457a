#include "engine/scheduler/scheduler.hpp"

#include <algorithm>
#include <boost/scope_exit.hpp>
#include <cassert>
#include <limits>
#include <new>
#include <utility>

#include "engine/integration/continuum.hpp"
#include "engine/scheduler/deadlock.hpp"
#include "engine/scheduler/time_step.hpp"
#include "source/number.hpp"

namespace simrun::engine {

// ---- The loop

// Choose the next action and perform it, until the run finishes, is paused, or has spent its budget.
// choose_next() and perform() are inlined here: models of nets then need 14% fewer instructions.
Scheduler::Progress Scheduler::loop(Count& budget) {
    while (!has_finished()) {
        const Next next = choose_next();
        run_.active = next.action == Action::move_transaction ? &run_.chains.first_ready() : nullptr;
        run_.tried = run_.active != nullptr ? blocks_[run_.active->next_block] : nullptr;
        run_.call_guard.stop_if_interrupted();
        if (budget <= 0) {
            return Progress::budget_spent;
        }
        if (!instant_observers_.empty() && is_paused_before(next)) {
            return Progress::paused;
        }
        budget -= perform(next, budget);
    }
    return Progress::finished;
}

// A model of blocks alone has no agenda, checks, readers, input or equations. It only moves transactions and the clock.
[[gnu::always_inline]] inline Next Scheduler::choose_next() const {
    const Time now = run_.now();
    if (phase_ == Phase::between_instants) {
        if (nothing_ahead_) {
            return {Action::move_clock, end_of_time};
        }
        const Time goal = std::max(now, std::min(next_instant_, horizon_));
        return {run_.is_hybrid && now < goal ? Action::integrate : Action::move_clock, goal};
    }
    // Once transactions are moving, the agenda waits until the current events chain is empty.
    const bool agenda_waits = phase_ == Phase::moving_transactions && run_.chains.has_ready();
    if (!agenda_waits && is_due(run_, run_.net.agenda.earliest(), now)) {
        return {Action::serve_agenda, now};
    }
    if (run_.chains.has_ready()) {
        return {Action::move_transaction, now};
    }
    if (!run_.net.woken_checks.empty()) {
        return {Action::evaluate_check, now};
    }
    if (!run_.net.ready_readers.empty()) {
        return {Action::start_reader, now};
    }
    return {input_ != nullptr && input_->is_due() ? Action::apply_input : Action::end_instant, now};
}

// Returns how much of the budget it used.
[[gnu::always_inline]] inline Count Scheduler::perform(const Next& next, Count budget) {
    if (next.action == Action::move_transaction) {
        phase_ = Phase::moving_transactions;
        // Where the compiler does not make a jump of Block::go_on(), each attempt takes some of the stack.
        constexpr Count longest_turn = 512;
        const Count attempts =
            move_transactions(one_attempt_at_a_time_ ? 1 : std::min({budget, longest_turn, stall_watch_.interval()}));
        stall_watch_.count(attempts);
        return attempts;
    }
    if (next.is_move()) {
        phase_ = Phase::instant;
        ++moves_;
    }
    switch (next.action) {
    case Action::serve_agenda:
        net_.serve_agenda();
        break;
    case Action::evaluate_check:
        net_.evaluate_check();
        break;
    case Action::start_reader:
        net_.start_reader();
        break;
    case Action::apply_input:
        input_->apply();
        break;
    case Action::end_instant:
        end_instant();
        break;
    case Action::integrate:
        continuum_.step_towards(next.time);
        notify(instant_observers_, &Observer::integrated);
        plan_next_instant();  // a threshold may have been crossed, or a condition may have changed
        break;
    default:
        move_clock(next.time);
    }
    run_.active = nullptr;
    return 1;
}

// ---- Moving transactions

// The first ready transaction moves, and then the next. Returns the number of attempts to enter a block.
//
// A move begins at one of three calls. Each nearly always leads to the same kind of block, which the processor can
// foresee. With a single call, models take 2 to 4% longer.
Count Scheduler::move_transactions(Count most_attempts) {
    Run& run = run_;
    EventChains& chains = run.chains;
    Turn& turn = chains.turn = Turn(most_attempts);
    // Also if a block fails.
    BOOST_SCOPE_EXIT_ALL(&) {
        moves_ += most_attempts - std::exchange(turn, Turn()).attempts_left();
    };
    const Count final_count = final_count_;
    while (run.termination_count() > final_count && turn.begin_move()) {
        if (chains.has_ready()) {
            move<&Block::attempt>(run, chains.take_ready());
            continue;
        }
        // Usually the clock just jumps to the next event. If more is needed, we get null, and loop() does it.
        run.call_guard.note_progress();
        Transaction* const due = chains.advance_to_next_event(fast_clock_until_);
        if (due == nullptr) [[unlikely]] {
            turn.spend(-1);
            break;
        }
        due->arriving ? move<&Block::take_arrival>(run, *due) : move<&Block::attempt>(run, *due);
    }
    return most_attempts - turn.attempts_left();
}

// It goes from block to block, until it must wait, it ends, or one of higher priority is ready.
template <Step (Block::*first_attempt)(Run&, Transaction&) const>
[[gnu::always_inline]] inline void Scheduler::move(Run& run, Transaction& active) {
    run.active = &active;
    Step step = (run.block_to_try(active).*first_attempt)(run, active);
    if (step == Step::parked) [[likely]] {
        return;
    }
    if (step == Step::moved) [[unlikely]] {
        step = move_on(active);
    }
    if (step == Step::refused) {
        active.delayed = true;  // TRANSFER SIM asks whether it has ever been refused
        if (active.has(retrying) || active.has(choosing)) [[unlikely]] {
            handle_refusal(active);
        }
    }
}

// Most blocks hand a transaction to the next by themselves, in Block::go_on(). This is for when one has not.
[[gnu::noinline]] Step Scheduler::move_on(Transaction& active) {
    EventChains& chains = run_.chains;
    while (chains.turn.resume() && !chains.must_yield(active)) {
        chains.turn.spend(1);
        if (const Step step = run_.block_to_try(active).attempt(run_, active); step != Step::moved) {
            return step;
        }
    }
    chains.put_back(active);
    return Step::parked;
}

void Scheduler::handle_refusal(Transaction& refused) {
    if (refused.has(choosing)) {
        try_next_choice(refused);
    }
    if (refused.state != State::asleep) {
        return;
    }
    // Many may wait at this block for much the same thing. It can often tell the outcome of their tries in advance.
    EventChains& chains = run_.chains;
    const Block& block = *blocks_[refused.next_block];
    if (chains.may_doze(refused)) {
        chains.doze(refused, block.refuses_until(run_));
    } else if (chains.has_ready() && chains.first_ready().next_block == refused.next_block) {
        refuse_followers(block);
    }
}

// Asking costs as much as an attempt. So a block that spares none is asked less and less often.
void Scheduler::refuse_followers(const Block& block) {
    constexpr int longest_pause = 32;
    if (refusals_until_asking_-- > 0) {
        return;
    }
    const Count spared = block.refuse_followers(run_, run_.chains.turn.attempts_left());
    run_.chains.turn.spend(spared);
    refusals_until_asking_ = spared > 0 ? 0 : vain_askings_;
    vain_askings_ = spared > 0 ? 0 : std::min(vain_askings_ + 1, longest_pause);
}

// A transaction in a TRANSFER BOTH or ALL tries each destination in turn. If all refuse it, it sleeps in the TRANSFER.
void Scheduler::try_next_choice(Transaction& refused) {
    Choices& choices = refused.details().choices;
    if (choices.left-- > 0) {
        refused.next_block += choices.stride;
        run_.chains.put_back(refused);
    } else {
        refused.next_block = refused.current_block;
        run_.chains.sleep(refused);
    }
}

// ---- Moving the clock

void Scheduler::end_instant() {
    assert(!run_.chains.has_ready() && "an instant ends only when nobody can move");
    notify(instant_observers_, &Observer::instant_ends);
    last_instant_ = run_.now();
    phase_ = Phase::between_instants;
    plan_next_instant();
}

void Scheduler::plan_next_instant() {
    const Time transaction_due = run_.chains.next_event_time();
    Time other_due = std::min(run_.net.agenda.earliest(), input_ != nullptr ? input_->next_due() : end_of_time);
    if (run_.is_hybrid) {
        other_due = std::min(other_due, continuum_.lookouts.first_change());
    }
    next_other_instant_ =
        std::min(instant_of(run_, other_due, last_instant_), input_ != nullptr ? input_->next_frame() : end_of_time);
    next_instant_ = std::min(instant_of(run_, transaction_due, last_instant_), next_other_instant_);
    nothing_ahead_ = false;
    if (std::min(transaction_due, other_due) == end_of_time && !run_.ends_by_clock()) [[unlikely]] {
        plan_without_events();
    }
}

// The run goes on only for a condition or a threshold that time will reach, or for input that may yet come.
void Scheduler::plan_without_events() {
    if (std::exchange(moves_when_foreseen_, moves_) != moves_ || foreseen_ <= run_.now()) {
        foreseen_ = continuum_.foresee();
    }
    if (next_instant_ == end_of_time) {
        next_instant_ = next_other_instant_ = instant_of(run_, foreseen_, last_instant_);
    }
    nothing_ahead_ = foreseen_ == end_of_time && (input_ == nullptr || !input_->keeps_run_going());
}

void Scheduler::move_clock(Time time) {
    if (nothing_ahead_) {
        fail_at_standstill();
    }
    assert(time >= run_.now() && time < end_of_time && "the clock only goes forward");
    run_.chains.set_clock(time);
    if (next_instant_ <= time) {
        begin_instant();
    } else {
        ring_alarms();
    }
}

void Scheduler::fail_at_standstill() {
    run_.net.at_standstill = true;
    RunFailure failure = model_.net.has_net() ? explain_deadlock(model_, run_) : explain_standstill(model_, run_);
    if (const std::optional<Time> until = continuum_.searched_until()) {
        failure.diagnostic.notes.push_back(
            {std::nullopt, fmt::format("up to time {:g}, no waiting condition changes and no threshold is crossed; to "
                                       "go further, give the model a timer",
                                       *until)});
    }
    throw RunFailure(std::move(failure));
}

void Scheduler::begin_instant() {
    const Time now = run_.now();
    while (is_due(run_, run_.chains.next_event_time(), last_instant_)) {
        run_.chains.release_next();
    }
    if (!run_.chains.has_ready() && next_other_instant_ > now) {
        plan_next_instant();  // the event had been cancelled
        return;
    }
    phase_ = Phase::instant;
    run_.chains.clock_moved();
    if (run_.is_hybrid) {
        continuum_.begin_instant();
    }
    if (now > last_instant_) {
        net_.clock_moved();
        run_.call_guard.note_progress();
    }
    notify(instant_observers_, &Observer::instant_begins);
}

void Scheduler::ring_alarms() {
    for (Observer* observer : observers_) {
        if (observer->next_alarm() <= run_.now()) {
            observer->alarm(run_);
        }
    }
    if (run_.now() >= run_.end_time()) {
        run_.finish();
        final_count_ = 0;
    }
    consult_observers();
}

// ---- Observers

void Scheduler::consult_observers() {
    using Detail = Observer::Detail;
    instant_observers_.clear();
    entry_observers_.clear();
    one_attempt_at_a_time_ = false;
    horizon_ = run_.end_time();
    for (Observer* observer : observers_) {
        const Detail detail = observer->detail(run_);
        if (detail >= Detail::instants) {
            instant_observers_.push_back(observer);
        }
        if (detail >= Detail::entries) {
            entry_observers_.push_back(observer);
        }
        one_attempt_at_a_time_ = one_attempt_at_a_time_ || detail == Detail::attempts;
        horizon_ = std::min(horizon_, observer->next_alarm());
    }
    run_.watch_entries(!entry_observers_.empty());
    const bool has_only_blocks = !model_.net.has_net() && !run_.is_hybrid && run_.net.clocks.step == 0;
    fast_clock_until_ = has_only_blocks && input_ == nullptr && instant_observers_.empty() ? horizon_ : 0;
}

bool Scheduler::is_paused_before(const Next& next) {
    const auto pauses = [&](Observer* observer) { return observer->pauses_before(run_, next); };
    return std::ranges::any_of(instant_observers_, pauses);
}

void Scheduler::notify(const std::vector<Observer*>& observers, void (Observer::*event)(Run&)) {
    for (Observer* observer : observers) {
        (observer->*event)(run_);
    }
}

void Scheduler::entered(const Transaction& transaction) {
    for (Observer* observer : entry_observers_) {
        observer->entered(run_, transaction);
    }
}

void Scheduler::net_moved(const NetMove& move) {
    for (Observer* observer : entry_observers_) {
        observer->net_moved(run_, move);
    }
}

// ---- Saying where the run is

Scheduler::NetAction Scheduler::next_in_net() const {
    const nets::Net& net = run_.net;
    switch (const Action action = choose_next().action) {
    case Action::serve_agenda:
        return {action, &net.agenda.first_to_act()};
    case Action::evaluate_check:
        return {action, net.events[net.woken_checks.first()]};
    case Action::start_reader:
        return {action, net.readers[net.ready_readers.first()]};
    default:
        return {action, nullptr};
    }
}

std::optional<Span> Scheduler::position() const {
    if (net_.subject() != nullptr) {
        return net_.subject()->span;
    }
    return run_.tried != nullptr ? std::optional(model_.block(run_.tried->location()).span) : std::nullopt;
}

RunFailure Scheduler::explain(const RunError& error) {
    RunFailure failure(error, position());
    failure.during_run = true;
    // Between two instants no block acts, so the error is in a rate.
    if (std::vector<Note>& notes = failure.diagnostic.notes; !failure.diagnostic.span && !notes.empty()) {
        failure.diagnostic.span = std::exchange(notes.back().span, std::nullopt);
    }
    std::string circumstances = "stopped at time " + fixed(run_.now(), 3);
    if (run_.tried != nullptr) {
        circumstances +=
            fmt::format(", in block {} ({})", run_.tried->location(), model_.block(run_.tried->location()).verb);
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
    failure.diagnostic.notes.push_back({std::nullopt, circumstances});
    return failure;
}

template <class Work>
auto Scheduler::explaining_errors(Work work) {
    const ScopedValue nothing_tried(run_.tried, nullptr);
    try {
        return work();
    } catch (const RunError& error) {
        throw explain(error);
    } catch (const std::bad_alloc&) {
        throw explain(out_of_memory());
    }
}

// ---- Beginning and ending a run

namespace {

class EndOfModel final : public Block {
public:
    Step attempt(Run& /*run*/, Transaction& /*active*/) const override {
        throw RunError("the transaction has gone past the last block", "end the model with a TERMINATE");
    }
};

}  // namespace

Scheduler::Scheduler(const Model& model, Run& run)
    : model_(model), run_(run), end_of_model_(std::make_unique<EndOfModel>()), blocks_{nullptr} {
    for (const PlacedBlock& placed : model.blocks) {
        blocks_.push_back(placed.block.get());
    }
    end_of_model_->place_at(model.block_count());
    blocks_.push_back(end_of_model_.get());
    run.blocks = blocks_.data();
}

void Scheduler::prime() {
    run_.active = nullptr;
    explaining_errors([this] {
        net_.build();
        for (BlockNumber block = 1; block <= model_.block_count(); ++block) {
            run_.tried = blocks_[block];
            run_.tried->prime(run_);
        }
    });
}

void Scheduler::clear(bool keep_stored_values) {
    run_.clear(keep_stored_values);
    phase_ = Phase::instant;
    for (Observer* observer : observers_) {
        observer->cleared();
    }
}

void Scheduler::begin_run(bool heeds_count) {
    // STEP, and a run with an end time, go on however low the termination count gets.
    final_count_ = heeds_count && !run_.ends_by_clock() ? 0 : std::numeric_limits<Count>::min();
    // Commands since the last run may have woken a transaction, or changed a variable that is integrated.
    phase_ = phase_ == Phase::between_instants ? Phase::instant : phase_;
    continuum_.start_afresh();
    foreseen_ = 0;
    stall_watch_.restart();
    run_.net.at_standstill = false;
    run_.active = nullptr;
    explaining_errors([this] {
        continuum_.sites.begin_run();
        notify(observers_, &Observer::run_begins);
        consult_observers();
        net_.prime();
    });
}

Scheduler::Progress Scheduler::advance(Count& budget) {
    consult_observers();
    return explaining_errors([&] { return loop(budget); });
}

void Scheduler::end_run() {
    run_.chains.rouse_dozers();
    assert(run_.is_consistent());
    notify(observers_, &Observer::run_ends);
}

}  // namespace simrun::engine
