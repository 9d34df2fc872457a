#include "system/machine.hpp"

#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>

namespace simrun::source {
namespace {

// What RLIMIT_DATA counts, and the main stack.
std::uint64_t data_bytes() {
    constexpr int data_column = 6;
    std::ifstream sizes("/proc/self/statm");
    std::uint64_t pages = 0;
    for (int column = 0; column < data_column; ++column) {
        sizes >> pages;
    }
    return pages * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
}

rlimit limit_on(decltype(RLIMIT_DATA) resource) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    return limit;
}

}  // namespace

int usable_cores() {
    cpu_set_t cores;
    return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::chrono::duration<double> processor_time() {
    return std::chrono::duration<double>(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

void ask_for_full_stacks() {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, full_stack_bytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
}

bool limit_memory_growth(std::uint64_t bytes) {
    const rlimit old = limit_on(RLIMIT_DATA);
    const rlimit wanted{data_bytes() + bytes, old.rlim_max};
    return wanted.rlim_cur < std::min(old.rlim_cur, limit_on(RLIMIT_AS).rlim_cur) &&
           ::setrlimit(RLIMIT_DATA, &wanted) == 0;
}

void raise_memory_limit(std::uint64_t bytes) {
    rlimit limit = limit_on(RLIMIT_DATA);
    limit.rlim_cur += std::min<rlim_t>(bytes, limit.rlim_max - limit.rlim_cur);
    ::setrlimit(RLIMIT_DATA, &limit);
}

}  // namespace simrun::source
