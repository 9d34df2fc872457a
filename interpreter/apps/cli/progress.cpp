#include "apps/cli/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <utility>

#include "apps/platform/terminal.hpp"

namespace simrun::apps {
namespace {

constexpr std::chrono::seconds before_first_drawing{1};
constexpr std::chrono::milliseconds between_drawings{200};

double seconds_since(StatusLine::Clock::time_point start) {
    return std::chrono::duration<double>(StatusLine::Clock::now() - start).count();
}

// "[#####               ] detail  0:01:30 left"
std::string progress_bar(double share_done, const std::string& detail, double seconds_left) {
    constexpr int width = 20;
    const std::string filled(static_cast<std::size_t>(width * std::clamp(share_done, 0.0, 1.0)), '#');
    const auto left = static_cast<Count>(std::ceil(std::clamp(seconds_left, 0.0, 1e15)));
    return fmt::format("[{:<{}}] {}  {}:{:02}:{:02} left", filled, width, detail, left / 3600, left / 60 % 60,
                       left % 60);
}

}  // namespace

StatusLine::StatusLine() : on_screen_(messages_go_to_screen()), due_(Clock::now() + before_first_drawing) {}

// A line that filled the screen's width would wrap, and could then not be erased.
void StatusLine::draw(const std::string& text) {
    due_ = Clock::now() + between_drawings;
    const std::optional<std::size_t> width = screen_width();
    is_shown_ = width.has_value();
    if (width) {
        std::cerr << fmt::format("\r{}\x1b[K", text.substr(0, *width - 1));
    }
}

void StatusLine::erase() {
    if (std::exchange(is_shown_, false)) {
        std::cerr << "\r\x1b[K";
    }
}

void StudyProgress::advance(bool is_recalled) {
    ++done_;
    if (is_recalled) {
        start_ = StatusLine::Clock::now();
        return;
    }
    ++timed_;
    if (line_.is_due()) {
        const double each = seconds_since(start_) / static_cast<double>(timed_);
        line_.draw(progress_bar(static_cast<double>(done_) / static_cast<double>(total_),
                                fmt::format("{}/{}", done_, total_), each * static_cast<double>(total_ - done_)));
    }
}

void RunProgress::run_begins(Run& run) {
    start_ = StatusLine::Clock::now();
    first_time_ = run.now();
    first_count_ = run.termination_count();
}

void RunProgress::draw(const Run& run) {
    if (line_.is_due()) {
        line_.draw(describe(run));
    }
}

// While the count has not moved, as with a timer, nothing tells how long the run will be.
std::string RunProgress::describe(const Run& run) const {
    std::string detail = fmt::format("time {:.{}f}", run.now(), run.now() < 1000 ? 3 : 0);
    double share = 0;
    if (run.ends_by_clock()) {
        share = (run.now() - first_time_) / (run.end_time() - first_time_);
    } else if (first_count_ > 0) {
        share = 1 - static_cast<double>(run.termination_count()) / static_cast<double>(first_count_);
        detail += fmt::format(", count {}", run.termination_count());
    }
    return share > 0 ? progress_bar(share, detail, seconds_since(start_) * (1 - share) / share) : detail;
}

}  // namespace simrun::apps
