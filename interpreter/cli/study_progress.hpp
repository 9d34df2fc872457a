// A bar with the time left, on the last line of a terminal. Anywhere else it draws nothing.
#pragma once

#include <chrono>

#include "kernel/types.hpp"

namespace simrun {

class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    void expect(Count more_tasks) { total_ += more_tasks; }
    // A task that was recalled from a journal says nothing about the speed.
    void advance(bool is_recalled);
    // Before a message.
    void erase();

private:
    using Clock = std::chrono::steady_clock;

    bool on_terminal_;
    bool is_shown_ = false;
    Count total_ = 0;
    Count done_ = 0;
    Count timed_ = 0;
    Clock::time_point start_ = Clock::now();
    Clock::time_point drawn_ = start_;
};

}  // namespace simrun
