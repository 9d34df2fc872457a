#include "session/integrator.hpp"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <boost/numeric/odeint/stepper/controlled_runge_kutta.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_cash_karp54.hpp>
#include <cmath>
#include <functional>
#include <limits>

#include "entities/operand.hpp"

namespace simrun {
namespace {

namespace odeint = boost::numeric::odeint;
using Stepper = odeint::runge_kutta_cash_karp54<std::vector<double>>;
using ControlledStepper = odeint::controlled_runge_kutta<Stepper>;

// A variable that sits on its threshold, as just after a crossing, has not crossed it by leaving.
bool has_crossed(double before, double after) {
    return before != 0 && (after == 0 || (after > 0) != (before > 0));
}

// The least share of its former gap that any threshold still has. It falls to 0 at the first crossing.
double nearest_approach(const std::vector<double>& before, const std::vector<double>& after) {
    double least = 1;
    for (std::size_t i = 0; i < before.size(); ++i) {
        least = before[i] == 0 ? least : std::min(least, after[i] / before[i]);
    }
    return least;
}

}  // namespace

Integrator::Levels Integrator::begin() {
    Levels levels;
    equations_.clear();
    for (const Equation& equation : run_.equations) {
        if (!equation.switched_on) {
            continue;
        }
        if (run_.names.source(equation.variable) != Names::Source::user) {
            const std::string& name = run_.names.text(equation.variable);
            throw RunError(fmt::format("{} is integrated, but has no value to start from", name),
                           fmt::format("put a line such as {} EQU 0 before the START", name));
        }
        equations_.push_back(&equation);
        levels.push_back(run_.names.peek(equation.variable).number());
    }
    return levels;
}

void Integrator::set(const Levels& levels, Time time) {
    run_.scheduler.drift_to(time);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        run_.assign_quietly(equations_[i]->variable, Value::real(finite(levels[i])));
    }
}

void Integrator::rates(const Levels& levels, Levels& result, Time time) {
    set(levels, time);
    for (std::size_t i = 0; i < levels.size(); ++i) {
        run_.workload.spend();
        result[i] = equations_[i]->rate->number(run_);
    }
}

std::vector<double> Integrator::gaps(const Levels& levels, Time time) {
    set(levels, time);
    std::vector<double> found;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        for (const Threshold& threshold : equations_[i]->thresholds) {
            found.push_back(levels[i] - threshold.level->number(run_));
        }
    }
    return found;
}

Integrator::Levels Integrator::levels_at(const Levels& from, Time start, Time time) {
    Levels levels = from;
    Stepper().do_step(std::bind_front(&Integrator::rates, this), levels, start, time - start);
    return levels;
}

Time Integrator::first_crossing(const Levels& from, Time start, Time end, const std::vector<double>& before) {
    const auto approach = [&](Time time) { return nearest_approach(before, gaps(levels_at(from, start, time), time)); };
    const double at_end = approach(end);
    if (at_end >= 0) {
        return end;
    }
    std::uintmax_t most_tries = 100;
    const boost::math::tools::eps_tolerance<double> close_enough;
    return boost::math::tools::toms748_solve(approach, start, end, 1.0, at_end, close_enough, most_tries).second;
}

void Integrator::fire(Levels levels, Time time, const std::vector<double>& before) {
    const std::vector<double> after = gaps(levels, time);
    std::size_t next = 0;
    for (std::size_t i = 0; i < levels.size(); ++i) {
        for (const Threshold& threshold : equations_[i]->thresholds) {
            if (has_crossed(before[next], after[next])) {
                // Exactly on it, so that a rounding error cannot make it cross again if it turns back.
                levels[i] = threshold.level->number(run_);
                run_.scheduler.schedule(run_.transactions.create(0, threshold.block, time), 0);
                step_ = 0;
            }
            ++next;
        }
    }
    set(levels, time);
}

void Integrator::advance(Time end, const std::function<void()>& after_each_step) {
    Time time = run_.now();
    if (time == end) {
        return;
    }
    Levels levels = begin();
    const double tolerance = run_.settings.integration_tolerance;
    ControlledStepper stepper(ControlledStepper::error_checker_type(tolerance, tolerance, 1, 0));
    std::vector<double> before = gaps(levels, time);
    // Steps that may grow without bound could pass over a threshold and back.
    const Time longest_step = before.empty() ? end - time : (end - time) / 16;
    const Time shortest_step = 8 * std::numeric_limits<Time>::epsilon() * end;
    while (time < end && !levels.empty()) {
        const Levels from = levels;
        const Time start = time;
        Time step = std::max(step_ > 0 ? std::min(step_, longest_step) : longest_step * 1e-6, shortest_step);
        const bool is_last = step >= end - time;
        step = std::min(step, end - time);
        if (stepper.try_step(std::bind_front(&Integrator::rates, this), levels, time, step) == odeint::fail) {
            if ((step_ = step) < shortest_step) {
                throw RunError("the integration cannot keep within its tolerance",
                               "look for a rate that grows without bound, or loosen --tolerance");
            }
            continue;
        }
        step_ = is_last ? std::max(step_, step) : step;
        time = is_last ? end : std::min(time, end);
        std::vector<double> after = gaps(levels, time);
        if (nearest_approach(before, after) <= 0) {
            const Time crossing = first_crossing(from, start, time, before);
            fire(crossing == time ? levels : levels_at(from, start, crossing), crossing, before);
            return;
        }
        before = std::move(after);
        after_each_step();
    }
}

}  // namespace simrun
