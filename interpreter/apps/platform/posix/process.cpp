#include "apps/platform/process.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <memory>
#include <optional>
#include <thread>

#include "apps/platform/posix/posix.hpp"

namespace simrun::apps {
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

// ---- Other programs

namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using TemporaryFile = std::unique_ptr<std::FILE, CloseFile>;

// With files in place of pipes, neither side can wait for the other.
TemporaryFile temporary_file(std::string_view text) {
    TemporaryFile file(std::tmpfile());
    if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size()) {
        or_throw(-1);
    }
    or_throw(std::fseek(file.get(), 0, SEEK_SET));
    return file;
}

std::string contents_of(std::FILE* file) {
    if (std::fseek(file, 0, SEEK_SET) != 0) {
        return {};
    }
    std::string text;
    for (int byte = 0; (byte = std::fgetc(file)) != EOF;) {
        text += static_cast<char>(byte);
    }
    return text;
}

std::optional<pid_t> start_child(std::vector<std::string>& words, std::FILE* input, std::FILE* output) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process = 0;
    const int error = posix_spawnp(&process, arguments.front(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error == 0 ? std::optional(process) : std::nullopt;
}

// If this program is killed, nothing else would end the child process.
void limit_processor_time(pid_t process, std::chrono::seconds time) {
    const auto seconds = static_cast<rlim_t>(time.count());
    const rlimit limit{seconds, seconds};
    ::prlimit(process, RLIMIT_CPU, &limit, nullptr);
}

ChildResult::Ending await_child(pid_t process, std::chrono::seconds time_limit) {
    const auto deadline = std::chrono::steady_clock::now() + time_limit;
    int status = 0;
    while (::waitpid(process, &status, WNOHANG) == 0) {
        if (std::chrono::steady_clock::now() > deadline) {
            ::kill(process, SIGKILL);
            ::waitpid(process, nullptr, 0);
            return ChildResult::Ending::too_slow;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return status == 0 ? ChildResult::Ending::succeeded : ChildResult::Ending::failed;
}

}  // namespace

ChildResult run_child(std::vector<std::string> words, std::string_view input, std::chrono::seconds time_limit) {
    const TemporaryFile given = temporary_file(input);
    const TemporaryFile printed = temporary_file("");
    std::signal(SIGCHLD, SIG_DFL);  // if it came ignored, there would be no status to wait for
    const std::optional<pid_t> process = start_child(words, given.get(), printed.get());
    if (!process) {
        return {ChildResult::Ending::not_started};
    }
    limit_processor_time(*process, 2 * time_limit);
    const ChildResult::Ending ending = await_child(*process, time_limit);
    return {ending, contents_of(printed.get())};
}

}  // namespace simrun::apps
