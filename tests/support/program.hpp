// Runs the real simrun program, as a user would, in a folder that is thrown away afterwards.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace simrun::test {

// Only there to end a hang. It is far above any test's time, even under sanitizers on a busy machine.
inline constexpr std::chrono::seconds default_time_limit{120};

// The program that SIMRUN_PORT names, if any. It is run in place of this build's, and stands for another platform.
std::optional<std::string> port();
// Whether that is simrun.exe, which Wine runs.
bool on_windows();
// The words that start simrun, or its port.
std::vector<std::string> simrun_command();

// The bytes of a file. Throws if it cannot be read.
std::string read_file(const std::filesystem::path& path);

// A new, empty folder that is removed with all that is in it.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    // Makes any folders that `name` needs.
    void write(const std::filesystem::path& name, std::string_view bytes) const;

    [[nodiscard]] std::string read(const std::filesystem::path& name) const { return read_file(path_ / name); }
    [[nodiscard]] bool has(const std::filesystem::path& name) const { return std::filesystem::exists(path_ / name); }

private:
    std::filesystem::path path_;
};

struct Outcome {
    // The exit status, or minus the signal that killed the program. A shell's 128 + n would hide an uncaught SIGINT.
    int status = 0;
    std::string out;
    std::string err;
};

// A running simrun, which reads `input`. The arguments reach it as they are: there is no shell.
// Once the time limit has passed, waiting throws. The destructor kills a program that still runs.
class Program {
public:
    Program(const std::filesystem::path& folder, std::vector<std::string> arguments,
            std::chrono::seconds time_limit = default_time_limit, std::string_view input = {});
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    // Returns when `condition` holds or the program has ended.
    void wait_until(const std::function<bool()>& condition);

    // Sends SIGINT, as Ctrl-C does.
    void interrupt() const;

    Outcome finish();

private:
    bool has_ended();

    ScratchFolder captured_;
    std::chrono::steady_clock::time_point deadline_;
    pid_t process_ = 0;
    std::optional<int> status_;
};

Outcome run_program(const std::filesystem::path& folder, std::vector<std::string> arguments,
                    std::string_view input = {});

// The numbers that the last `count` SHOW commands printed. Throws if the output does not end with that many.
std::vector<double> last_numbers(const std::string& out, std::size_t count);

}  // namespace simrun::test
