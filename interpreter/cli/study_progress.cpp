#include "cli/study_progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <string>
#include <utility>

namespace simrun {

ProgressBar::ProgressBar() : on_terminal_(::isatty(STDERR_FILENO) != 0) {}

void ProgressBar::advance(bool is_recalled) {
    constexpr std::chrono::milliseconds between_drawings{200};
    constexpr std::size_t width = 30;
    ++done_;
    if (!on_terminal_) {
        return;
    }
    const Clock::time_point now = Clock::now();
    if (is_recalled) {
        start_ = now;
        return;
    }
    ++timed_;
    if (now - drawn_ < between_drawings) {
        return;
    }
    drawn_ = now;
    is_shown_ = true;
    const double each = std::chrono::duration<double>(now - start_).count() / static_cast<double>(timed_);
    const auto left = static_cast<Count>(std::ceil(std::min(each * static_cast<double>(total_ - done_), 1e15)));
    std::cerr << fmt::format("\r[{:<{}}] {}/{}  {}:{:02}:{:02} left\x1b[K", std::string(width * done_ / total_, '#'),
                             width, done_, total_, left / 3600, left / 60 % 60, left % 60);
}

void ProgressBar::erase() {
    if (std::exchange(is_shown_, false)) {
        std::cerr << "\r\x1b[K";
    }
}

}  // namespace simrun
