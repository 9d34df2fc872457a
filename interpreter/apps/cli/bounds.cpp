#include "apps/cli/bounds.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <new>

#include "apps/options/options.hpp"
#include "apps/platform/process.hpp"
#include "apps/platform/terminal.hpp"

namespace simrun::apps {
namespace {

// Memory that is freed when the rest runs out, so that the message and the report can still be made.
struct MemoryReserve {
    static constexpr std::size_t block_bytes = std::size_t{8} << 20;

    std::atomic<void*> block = nullptr;  // never touched, so it takes only addresses
    std::atomic<std::uint64_t> above_limit = 0;
};

MemoryReserve& memory_reserve() {
    static MemoryReserve reserve;
    return reserve;
}

// Output files stay as they were.
[[noreturn]] void end_at_once(const char* why) {
    std::fprintf(stderr, "simrun: %s\n", why);
    std::_Exit(static_cast<int>(ExitCode::limit));
}

// The exception alone is not enough: a stream swallows it, and a destructor that meets it ends the program.
[[noreturn]] void refuse_allocation() {
    stop_request().raise(StopRequest::Cause::memory);
    std::free(memory_reserve().block.exchange(nullptr));
    raise_memory_limit(memory_reserve().above_limit.exchange(0));
    std::set_terminate([] { end_at_once("there is no memory left for a report; raise --max-memory or ulimit -v"); });
    throw std::bad_alloc();
}

// It allocates nothing, since memory may have run out.
// Translation never checks for the request, and a run of very slow steps does so too seldom. The wait is also measured
// in processor time, so that a slow reader of the report does not use it up.
void keep_time(const std::stop_token& ending, std::condition_variable_any& sleeper, double seconds) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    const auto sleep_through = [&](std::chrono::duration<double> time) {
        return !sleeper.wait_for(lock, ending, time, [&] { return ending.stop_requested(); });
    };
    if (!sleep_through(std::chrono::duration<double>(seconds))) {
        return;
    }
    stop_request().raise(StopRequest::Cause::time);
    const auto last_moment = processor_time() + Bounds::patience;
    for (auto wait = Bounds::patience; sleep_through(wait); wait = std::chrono::seconds(1)) {
        if (processor_time() > last_moment) {
            end_at_once("the run went on long after --max-seconds, and is ended with no report");
        }
    }
}

}  // namespace

void StopRequest::raise(Cause why) {
    if (!is_raised) {
        cause = why;
        is_raised = true;
    }
}

StopRequest& stop_request() {
    static StopRequest request;
    return request;
}

void stop_at_interrupt() {
    on_first_interrupt([](int /*signal*/) { stop_request().raise(StopRequest::Cause::user); });
}

Bounds::Bounds(const BoundOptions& options, int threads) : options_(options) {
    if (options.seconds) {
        timer_ = std::jthread(keep_time, std::ref(sleeper_), *options.seconds);
    }
    memory_reserve().block = std::malloc(MemoryReserve::block_bytes);
    std::set_new_handler(refuse_allocation);
    if (options.bytes) {
        memory_is_ours_ = limit_memory_growth(*options.bytes, threads + options.helper_threads);
        memory_reserve().above_limit = memory_is_ours_ ? *options.bytes : 0;
    }
}

Bounds::~Bounds() {
    std::set_new_handler(nullptr);
    std::free(memory_reserve().block.exchange(nullptr));
}

std::string Bounds::complaint() const {
    if (stop_request().cause == StopRequest::Cause::time) {
        return fmt::format("the time limit of {:g} s was reached; raise it with --max-seconds",
                           options_.seconds.value_or(0));
    }
    if (memory_is_ours_) {
        return fmt::format("the memory limit of {:.6g} MiB was reached; raise it with --max-memory",
                           static_cast<double>(options_.bytes.value_or(0)) / (1 << 20));
    }
    return "the system gives no more memory; look for a queue that only grows, or raise ulimit -v if it is set";
}

}  // namespace simrun::apps
