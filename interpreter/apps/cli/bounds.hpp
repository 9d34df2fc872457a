// What stops a run from outside its model: Ctrl-C, --max-seconds, --max-memory, and the end of the machine's memory.
// Each sets the flag that a run checks anyway, so these limits do not slow a run down.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <string>
#include <thread>

#include "apps/options/options.hpp"

namespace simrun::apps {

// There is one for the whole program, since a signal's handler can reach nothing but a static.
struct StopRequest {
    enum class Cause { user, time, memory };

    std::atomic<bool> is_raised = false;
    std::atomic<Cause> cause = Cause::user;

    void raise(Cause why);
    [[nodiscard]] bool is_for_a_limit() const { return cause != Cause::user; }
};

StopRequest& stop_request();

// From here on, Ctrl-C raises the request.
void stop_at_interrupt();

// The limits apply while this object exists. A program may have one at a time.
class Bounds {
public:
    // A run that has not stopped this long after it was asked to is ended without a report.
    static constexpr std::chrono::seconds patience{10};

    // `threads` is how many the run will start. Their stacks do not count against it.
    Bounds(const BoundOptions& options, int threads);
    Bounds(const Bounds&) = delete;
    Bounds& operator=(const Bounds&) = delete;
    ~Bounds();

    // Names the limit that raised the request, and says how to get past it.
    [[nodiscard]] std::string complaint() const;

private:
    BoundOptions options_;
    bool memory_is_ours_ = false;  // --max-memory is tighter than the system's own limit
    std::condition_variable_any sleeper_;
    std::jthread timer_;
};

}  // namespace simrun::apps
