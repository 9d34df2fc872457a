// How far a long run or a study has got, on the last line of a terminal. Anywhere else nothing is drawn.
#pragma once

#include <chrono>
#include <string>

#include "engine/kernel/types.hpp"
#include "engine/scheduler/observer.hpp"
#include "session/session.hpp"

namespace simrun::apps {

class StatusLine {
public:
    using Clock = std::chrono::steady_clock;

    StatusLine();
    StatusLine(const StatusLine&) = delete;
    StatusLine& operator=(const StatusLine&) = delete;
    ~StatusLine() { erase(); }

    // False for the first second, so that short work shows nothing, and for a moment after each drawing.
    [[nodiscard]] bool is_due() const { return on_screen_ && Clock::now() >= due_; }
    // It is cut to the screen's width.
    void draw(const std::string& text);
    // Before any other output.
    void erase();

private:
    bool on_screen_;
    bool is_shown_ = false;
    Clock::time_point due_;
};

class StudyProgress {
public:
    void expect(Count more_tasks) { total_ += more_tasks; }
    // A task that was recalled from a journal says nothing about the speed.
    void advance(bool is_recalled);
    void erase() { line_.erase(); }

private:
    StatusLine line_;
    Count total_ = 0;
    Count done_ = 0;
    Count timed_ = 0;
    StatusLine::Clock::time_point start_ = StatusLine::Clock::now();
};

class RunProgress final : public Observer {
public:
    void run_begins(Run& run) override;

    void draw(const Run& run);
    // Before any other output.
    void erase() { line_.erase(); }

private:
    [[nodiscard]] std::string describe(const Run& run) const;

    StatusLine line_;
    // As the present START began.
    StatusLine::Clock::time_point start_;
    Time first_time_ = 0;
    Count first_count_ = 0;
};

}  // namespace simrun::apps
