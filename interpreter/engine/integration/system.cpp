#include "engine/integration/system.hpp"

#include <boost/scope_exit.hpp>

#include "engine/integration/systems.hpp"

namespace simrun::engine {
namespace {

// No step is longer than this share of the time of the next event, whatever its error seems to allow.
constexpr double longest_share = 1.0 / 256;
// Rates that do not read the clock have no surprise in store.
constexpr double longest_timeless_share = 1.0 / 16;

}  // namespace

void System::add(Equation& equation) {
    stop();
    equation.system = this;
    equation.place = members_.size();
    members_.push_back(&equation);
}

void System::remove(Equation& equation) {
    stop();
    members_[equation.place] = members_.back();
    members_.back()->place = equation.place;
    members_.pop_back();
}

void System::retire() {
    Timetable::remove(*this);
    listen_to({}, {});
    experience_ = {};
}

void System::stop() {
    is_disturbed_ = false;
    if (integrator_) {
        let_go_of_integrator();
    }
    if (is_coasting()) {
        end_coasting();
    }
    followers.clear_and_dispose([this](Listener* follower) { follower->hear_change(run_.now()); });
    timetable_.enqueue(*this);
}

// An evaluation leaves the clock and the variables wherever it has tried them.
template <class Work>
void System::evaluating(Work work) {
    const Time now = run_.now();
    for (const Equation* member : members_) {
        member->reveal(run_);
    }
    BOOST_SCOPE_EXIT_ALL(&) {
        run_.chains.set_clock(now);
        for (const Equation* member : members_) {
            member->hide(run_);
        }
    };
    try {
        work();
    } catch (const RunError&) {
        run_.chains.set_clock(now);
        stop();
        throw;
    }
}

void System::start() {
    std::unique_ptr<Integrator> taken = all_.take_integrator();
    taken->begin(members_, experience_);
    integrator_ = std::move(taken);
    integrator_->set_out();
}

void System::let_go_of_integrator() {
    integrator_->break_off();
    experience_ = integrator_->experience();
    all_.give_back(std::move(integrator_));
}

void System::end_coasting() {
    for (const Equation* member : members_) {
        show(*member);
    }
    coast_.rows.clear();
}

void System::plan(Time goal) {
    if (keeps_step) {
        evaluating([&] { plan_in_step(goal); });
        return;
    }
    try {
        const ScopedValue no_changes(run_.frozen, true);
        evaluating([&] { plan_ahead(goal); });
    } catch (const RunError& error) {
        if (error.code() != Code::changes_model) {
            throw;
        }
        all_.keep_step();
    }
}

void System::plan_in_step(Time goal) {
    if (std::exchange(goal_, goal) != goal && integrator_) {
        stop();
    }
    if (!integrator_) {
        start();
    }
    if (integrator_->has_variables()) {
        timetable_.schedule(*this, integrator_->plan(goal, longest_share * goal, all_.is_watched));
    } else {
        Timetable::remove(*this);
    }
}

void System::plan_ahead(Time goal) {
    if (is_disturbed_) {
        stop();
    }
    const auto outlook = all_.follow(*this, [this] { integrator_ ? integrator_->read_again() : start(); });
    if (!outlook) {
        return;
    }
    if (integrator_->has_variables()) {
        const Time longest = (outlook->reads_clock ? longest_share : longest_timeless_share) * goal;
        timetable_.schedule(*this, integrator_->plan(outlook->limit, longest, true));
        if (integrator_->is_smooth_step()) {
            coast_ = integrator_->trajectory();
            run_.chains.set_clock(coast_.start);
            let_go_of_integrator();
        }
    } else {
        Timetable::remove(*this);
    }
}

void System::arrive() {
    timetable_.enqueue(*this);
    if (is_coasting()) {
        end_coasting();
        return;
    }
    const std::size_t crossed = crossed_.size();
    evaluating([this] { integrator_->arrive(crossed_); });
    if (crossed_.size() > crossed) {
        stop();
    }
}

}  // namespace simrun::engine
