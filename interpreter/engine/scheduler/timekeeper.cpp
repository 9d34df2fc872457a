#include "engine/scheduler/timekeeper.hpp"

#include <cmath>
#include <thread>

namespace simrun::engine {
namespace {

// Of a step. Without it, 0.1 + 0.2 would fall into the fourth quantum of 0.1.
constexpr double quantum_slack = 1e-9;

// Beyond this, a real cannot count steps or frames one by one.
constexpr double most_periods = 0x1p50;

}  // namespace

Timekeeper::Timekeeper(Run& run) : run_(run) {
    nets::Clocks& clocks = run.net.clocks;
    clocks.chosen = run.settings.time_step || run.settings.speed;
    clocks.step = run.settings.time_step.value_or(0);
    clocks.speed = run.settings.speed.value_or(0);
}

Time Timekeeper::end_of_quantum(Time due) const {
    const Time step = run_.net.clocks.step;
    if (due != end_of_time && due / step > most_periods) {
        fail("the time step {:g} is too small to count up to time {:g}", step, due);
    }
    return std::ceil(due / step - quantum_slack) * step;
}

Time Timekeeper::next_frame() const {
    const Time now = run_.now();
    const Time period = run_.net.clocks.frame_period;
    double frame = std::floor((now + quantum_slack * run_.net.clocks.step) / period);
    if (frame > most_periods) {
        fail("the frame period {:g} is too small to count up to time {:g}", period, now);
    }
    while (instant_of(frame * period, now) <= now) {
        ++frame;
    }
    return instant_of(frame * period, now);
}

void Timekeeper::run_begins() {
    start_ = run_.now();
    machine_start_ = std::chrono::steady_clock::now();
}

void Timekeeper::run_ends() {
    run_.net.clocks.machine_seconds += seconds_since_start();
}

double Timekeeper::seconds_since_start() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - machine_start_).count();
}

void Timekeeper::sleep_until(Time instant) {
    constexpr double between_interrupt_checks = 0.05;
    nets::Clocks& clocks = run_.net.clocks;
    const double due = (instant - start_) * clocks.scale / clocks.speed;
    for (double left = due - seconds_since_start(); left > 0; left = due - seconds_since_start()) {
        run_.call_guard.stop_if_interrupted();
        std::this_thread::sleep_for(std::chrono::duration<double>(std::min(left, between_interrupt_checks)));
    }
    clocks.largest_lag = std::max(clocks.largest_lag, seconds_since_start() - due);
}

}  // namespace simrun::engine
