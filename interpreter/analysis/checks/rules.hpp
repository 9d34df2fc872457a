// The checks, one family to a file. Each stays silent where it cannot tell, since false alarms teach people to read
// none.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "analysis/checks/outline.hpp"

namespace simrun::analysis {

class Findings {
public:
    // Nobody reads further.
    static constexpr std::size_t most = 100;

    void warn(Span span, std::string message, std::string help, std::vector<Note> notes = {}) {
        if (found_.size() < most) {
            found_.push_back({Severity::warning, span, std::move(message), std::move(help), std::move(notes)});
        }
    }
    Diagnostics take() { return std::move(found_); }

private:
    Diagnostics found_;
};

// Some searches take quadratic time in a huge model. A check gives up after this many steps, about a second's work.
class Effort {
public:
    bool spend(std::size_t steps = 1) { return (spent_ += steps) <= most; }

private:
    static constexpr std::size_t most = 10'000'000;
    std::size_t spent_ = 0;
};

// A * that was meant to multiply.
void check_stars(const Outline& outline, Findings& findings);
// A name that is used once, and is nearly another.
void check_names(const Outline& outline, Findings& findings);
// A QUEUE, SEIZE, PREEMPT, ENTER, FUNAVAIL or SUNAVAIL that is not undone.
void check_pairs(const Outline& outline, Findings& findings);
// Blocks that nobody reaches, paths that lead nowhere, and runs that cannot end.
void check_routes(const Outline& outline, Findings& findings);
// A facility or storage that is given more work than it can do.
void check_loads(const Outline& outline, Findings& findings);

}  // namespace simrun::analysis
