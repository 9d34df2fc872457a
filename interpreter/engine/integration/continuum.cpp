#include "engine/integration/continuum.hpp"

#include <algorithm>
#include <boost/scope_exit.hpp>

namespace simrun::engine {
namespace {

// A search ahead gives up after so many steps, or at this multiple of the clock.
constexpr Count most_steps_ahead = 200'000;
constexpr double farthest_ahead = 1e12;

// A variable that has got this far grows for ever.
constexpr double runaway_level = 1e100;

// What happens at the same time, apart from rounding, must be simultaneous.
bool is_by(Time time, Time deadline) {
    return time - deadline <= 4 * OdeStepper::shortest_step(std::min(time, deadline));
}

}  // namespace

void Continuum::plan(Time goal) {
    systems.count_conditions(lookouts.size());
    for (;;) {
        Track* track = timetable_.first_in_line();
        if (systems.must_merge_before(track != nullptr ? track->rank : Track::rank_of_conditions + 1)) {
            systems.merge();
        } else if (track != nullptr) {
            track->plan(goal);
        } else {
            return;
        }
    }
}

void Continuum::step_towards(Time goal) {
    plan(goal);
    Track* track = timetable_.first_due();
    const Time time = track == nullptr || is_by(goal, track->due()) ? goal : track->due();
    run_.chains.set_clock(time);
    timetable_.last_event = time == goal ? goal : timetable_.last_event;
    for (; track != nullptr && is_by(track->due(), time); track = timetable_.first_due()) {
        track->arrive();
        for (const BlockNumber block : crossed_) {
            run_.chains.schedule(run_.transactions.create(0, block, run_.now()), 0);
        }
        crossed_.clear();
    }
}

void Continuum::begin_instant() {
    systems.begin_instant();
    if (lookouts.first_change() != end_of_time) {
        lookouts.wake();
    }
}

// The search must leave no trace: a run that waits for an operator does without it, and its replay does not.
Time Continuum::foresee() {
    searched_until_.reset();
    const auto has_threshold = [](const Equation& each) {
        const auto sends = [](const Threshold& threshold) { return threshold.block != no_block; };
        return each.switched_on && std::ranges::any_of(each.thresholds, sends);
    };
    if (!lookouts.has_waiter() && std::ranges::none_of(systems.of_variables(), has_threshold)) {
        return end_of_time;
    }
    systems.show_all();
    std::vector<Equation*> equations = systems.equations();
    std::erase_if(equations, [](const Equation* each) { return !each->switched_on; });
    std::vector<std::pair<Equation, double>> saved;
    saved.reserve(equations.size());
    for (const Equation* equation : equations) {
        saved.emplace_back(*equation, equation->load(run_));
    }
    const Time now = run_.now();
    BOOST_SCOPE_EXIT_ALL(&) {
        run_.chains.set_clock(now);
        run_.active = nullptr;
        for (std::size_t i = 0; i < equations.size(); ++i) {
            *equations[i] = std::move(saved[i].first);
            equations[i]->store(run_, saved[i].second);
        }
    };
    try {
        const Time found = search_ahead(equations);
        searched_until_ = run_.now();
        return found;
    } catch (const RunError& error) {
        if (error.code() == Code::interrupted) {
            throw;
        }
        searched_until_ = run_.now();
        // The run is to meet the error itself, unless only the search has it.
        return error.code() == Code::changes_model ? end_of_time : 2 * run_.now() + 1;
    }
}

Time Continuum::search_ahead(const std::vector<Equation*>& equations) {
    const ScopedValue no_changes(run_.frozen, true);
    Timetable timetable;
    std::vector<BlockNumber> crossed;
    System trial(run_, timetable, systems, crossed);
    trial.keeps_step = true;
    for (Equation* equation : equations) {
        trial.add(*equation);
    }
    const Time first_goal = std::max(2 * run_.now(), 1.0);
    Count budget = most_steps_ahead;
    for (Time goal = first_goal; goal < farthest_ahead * first_goal && budget > 0;) {
        run_.call_guard.stop_if_interrupted();
        trial.plan(goal);
        const Time end = is_by(goal, trial.due()) ? goal : trial.due();
        if (lookouts.change_by(end, goal, budget)) {
            return 2 * end;
        }
        if (budget <= 0) {
            break;
        }
        run_.chains.set_clock(end);
        if (!equations.empty()) {
            trial.arrive();
        }
        if (!crossed.empty()) {
            return 2 * end;
        }
        if (std::ranges::any_of(equations, [](const Equation* each) { return each->scale > runaway_level; })) {
            break;
        }
        budget -= 1 + static_cast<Count>(equations.size() / 16);
        goal *= end == goal ? 8 : 1;
    }
    return end_of_time;
}

void Continuum::start_afresh() {
    systems.stop_all();
    lookouts.replan();
}

void Continuum::clear() {
    timetable_.last_event = -1;
    sites.clear();
    systems.clear();
    lookouts.clear();
}

}  // namespace simrun::engine
