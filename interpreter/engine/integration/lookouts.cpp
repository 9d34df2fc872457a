#include "engine/integration/lookouts.hpp"

#include <algorithm>
#include <cmath>

namespace simrun::engine {
namespace {

// No step is longer than this share of the time of the next event.
constexpr double longest_look = 1.0 / 16;
// So many steps in a row, each little more than a rounding error, would never come to an end.
constexpr std::size_t most_close_steps = 100'000;

using Change = ConditionSurvey::Change;

}  // namespace

// Notices changes that come ever closer together by a steady factor, as the bounces of a ball do. There would be
// infinitely many in a finite time.
class Lookouts::Rhythm {
public:
    void note_change(Time time) {
        if (std::exchange(is_odd_, !is_odd_)) {
            return;
        }
        const Time cycle = time - std::exchange(last_time_, time);
        const double factor = ratio(cycle, std::exchange(last_cycle_, cycle));
        const bool is_steady = factor > 0 && factor < 1 && factor < 2 * factor_ && factor_ < 2 * factor;
        shrinkage_ = is_steady ? shrinkage_ * factor : 1;
        cycles_ = is_steady ? cycles_ + 1 : 0;
        factor_ = factor;
    }
    [[nodiscard]] bool piles_up() const { return cycles_ >= 4 && shrinkage_ < 1e-6; }

private:
    bool is_odd_ = false;  // a cycle has two changes
    Time last_time_ = 0;
    Time last_cycle_ = 0;
    double factor_ = 0;
    double shrinkage_ = 1;
    int cycles_ = 0;
};

// Nothing tells it when its waiter has gone. It finds that out at its next step.
class Lookouts::Lookout final : public Track {
public:
    Lookout(Lookouts& all, Waiter key) : Track(all.timetable_), waiter(std::move(key)), all_(all) {
        rank = rank_of_conditions;
    }

    const Waiter waiter;
    Condition condition;
    Watcher* watcher = nullptr;
    TransactionNumber number = 0;  // of the transaction that waits, and where it does
    BlockNumber block = no_block;
    ConditionSurvey::Sighting sighting;
    Rhythm rhythm;
    bool is_to_wake = false;
    bool has_woken = false;

    [[nodiscard]] bool is_wanted() const {
        const Transaction* subject = condition.subject;
        return watcher != nullptr
                   ? watcher->asleep
                   : subject->state == State::asleep && subject->number == number && subject->current_block == block;
    }

    void plan(Time goal) override {
        is_disturbed_ = false;
        goal_ = goal;
        if (!is_wanted()) {
            all_.dismiss(*this);
            return;
        }
        bool is_unchanged = false;
        const auto outlook = all_.systems_.follow(*this, [&] { is_unchanged = all_.survey_.begin(condition); });
        if (outlook) {
            const Time now = all_.run_.now();
            sighting = is_unchanged ? all_.survey_.look(std::min(outlook->limit, now + longest_look * goal))
                                    : ConditionSurvey::Sighting{std::nextafter(now, end_of_time), Change::lasting};
            timetable_.schedule(*this, sighting.time);
        }
    }

    void arrive() override {
        all_.note_step(goal_);
        if (!is_wanted() || (sighting.change == Change::none && !all_.is_chattering())) {
            timetable_.enqueue(*this);
            return;
        }
        Timetable::remove(*this);
        listen_to({}, {});
        is_to_wake = true;
        all_.changed_.push_back(this);
        all_.first_change_ = std::min(all_.first_change_, all_.run_.now());
    }

    // It is dismissed at its next step, unless it has been posted again.
    void wake() {
        timetable_.enqueue(*this);
        is_to_wake = false;
        has_woken = is_wanted();
        if (!has_woken) {
            return;
        }
        Run& run = all_.run_;
        watcher != nullptr ? watcher->wake() : run.chains.wake_alone(*condition.subject);
        rhythm.note_change(run.now());
        // The clock of a TIMESTEP may have gone on, and the change may be over.
        const bool is_late = run.now() - sighting.time > 4 * OdeStepper::shortest_step(run.now());
        const bool is_over = sighting.branches && (is_late || sighting.change == Change::passing);
        // From here on, only a change in this instant takes a branch away.
        if (is_over && all_.survey_.try_held(condition, *sighting.branches)) {
            sighting.time = run.now();
        } else {
            sighting.branches.reset();
        }
    }

private:
    Lookouts& all_;
    Time goal_ = 0;
};

Lookouts::Lookouts(Run& run, Timetable& timetable, Systems& systems)
    : run_(run), timetable_(timetable), systems_(systems) {}

Lookouts::~Lookouts() = default;

double Lookouts::post(Condition condition, Watcher* watcher, BlockNumber block) {
    if (is_chattering()) {
        close_steps_ = 0;
        throw RunError("this condition changes back and forth without end, so the clock cannot go on",
                       "switch on at one level and off at another, as a thermostat does", Code::fixed_limit);
    }
    if (!can_be_watched(condition)) {
        return condition.outcome;
    }
    run_.is_hybrid = true;
    const Waiter waiter{watcher != nullptr ? static_cast<const void*>(watcher) : condition.subject, block};
    const auto [entry, is_new] = by_waiter_.try_emplace(waiter);
    if (is_new) {
        entry->second = all_.emplace(all_.end(), *this, waiter);
    }
    Lookout& lookout = *entry->second;
    if (lookout.rhythm.piles_up()) {
        lookout.rhythm = {};
        throw RunError("this condition changes ever more often, so the clock cannot go on",
                       "when the changes come close together, end the motion with INTEGRATION ...,OFF or a rate of 0",
                       Code::fixed_limit);
    }
    if (std::exchange(lookout.has_woken, false) && lookout.sighting.branches && lookout.sighting.time == run_.now()) {
        condition.outcome = survey_.evaluate(condition, *lookout.sighting.branches, Kinks::Manner::revise);
    }
    if (watcher == nullptr) {
        lookout.number = condition.subject->number;
        lookout.block = condition.subject->current_block;
    }
    lookout.watcher = watcher;
    lookout.condition = std::move(condition);
    if (!lookout.is_to_wake) {
        timetable_.enqueue(lookout);
    }
    return lookout.condition.outcome;
}

// A search evaluates it any number of times.
bool Lookouts::can_be_watched(const Condition& condition) {
    try {
        survey_.evaluate(condition, trial_, Kinks::Manner::choose);
        return true;
    } catch (const RunError& error) {
        const bool draws = error.code() == Code::draws_random_number;
        if (!draws && error.code() != Code::changes_model) {
            throw;
        }
        run_.host.warn(error.code(),
                       fmt::format("this condition {}, so it is not tested again when only time passes",
                                   draws ? "draws a random number" : "changes the model"),
                       "do that beforehand, and keep the result in a parameter or a savevalue");
        return false;
    }
}

void Lookouts::note_step(Time goal) {
    const Time length = run_.now() - std::exchange(last_step_, run_.now());
    close_steps_ = length > 1e-9 * std::min(goal, 10.0) + 1e-12 * run_.now() ? 0 : close_steps_ + (length > 0 ? 1 : 0);
}

bool Lookouts::is_chattering() const {
    return close_steps_ > most_close_steps + 10 * size();
}

void Lookouts::dismiss(Lookout& lookout) {
    const auto entry = by_waiter_.find(lookout.waiter);
    all_.erase(entry->second);
    by_waiter_.erase(entry);
}

void Lookouts::wake() {
    first_change_ = end_of_time;
    for (Lookout* lookout : std::exchange(changed_, {})) {
        lookout->wake();
    }
}

void Lookouts::replan() {
    for (Lookout& lookout : all_) {
        if (!lookout.is_to_wake) {
            timetable_.enqueue(lookout);
        }
    }
}

void Lookouts::clear() {
    all_.clear();
    by_waiter_.clear();
    changed_.clear();
    first_change_ = end_of_time;
    last_step_ = 0;
    close_steps_ = 0;
}

bool Lookouts::has_waiter() const {
    return std::ranges::any_of(all_, &Lookout::is_wanted);
}

bool Lookouts::change_by(Time limit, Time goal, Count& budget) {
    const auto changes = [&](const Lookout& lookout) {
        for (ConditionSurvey::Sighting seen{run_.now()}; seen.time < limit && --budget > 0;) {
            if (run_.chains.as_if_at(seen.time, [&] { return survey_.begin(lookout.condition); }) == 0) {
                return true;
            }
            seen = survey_.look(std::min(limit, seen.time + longest_look * goal));
            if (seen.change != Change::none) {
                return true;
            }
        }
        return false;
    };
    return std::ranges::any_of(all_, [&](const Lookout& each) { return each.is_wanted() && changes(each); });
}

}  // namespace simrun::engine
