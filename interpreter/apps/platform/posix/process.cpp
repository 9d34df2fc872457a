#include "apps/platform/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <ctime>
#include <memory>
#include <optional>
#include <thread>

#include "apps/platform/posix/posix.hpp"

// POSIX promises it, but macOS declares it in no header.
extern "C" char** environ;

namespace simrun::apps {

std::chrono::duration<double> processor_time() {
    return std::chrono::duration<double>(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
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
