#include "support/program.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <utility>

namespace simrun::test {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::microseconds poll_interval{500};

// Output goes to files rather than pipes, so the program never blocks on a reader.
pid_t spawn(const fs::path& folder, char* const* arguments, const fs::path& in, const fs::path& out,
            const fs::path& err) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

    // Tests that run as a background job ignore SIGINT, and the program would inherit that.
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &interrupt);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    pid_t process = 0;
    const int error = posix_spawnp(&process, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), std::string("cannot start ") + arguments[0]);
    }
    return process;
}

}  // namespace

std::optional<std::string> port() {
    const char* const program = std::getenv("SIMRUN_PORT");
    return program != nullptr ? std::optional<std::string>(program) : std::nullopt;
}

bool on_windows() {
    return port().value_or("").ends_with(".exe");
}

std::vector<std::string> simrun_command() {
    const std::string program = port().value_or(SIMRUN_PROGRAM);
    return on_windows() ? std::vector<std::string>{"wine", program} : std::vector{program};
}

std::string read_file(const fs::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("cannot read " + path.string());
    }
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

ScratchFolder::ScratchFolder() {
    std::string name = (fs::temp_directory_path() / "simrun-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error(errno, std::generic_category(), "cannot make " + name);
    }
    path_ = fs::canonical(name);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void ScratchFolder::write(const fs::path& name, std::string_view bytes) const {
    const fs::path path = path_ / name;
    fs::create_directories(path.parent_path());
    std::ofstream file(path, std::ios::binary);
    if (!(file << bytes << std::flush)) {
        throw std::runtime_error("cannot write " + path.string());
    }
}

Program::Program(const fs::path& folder, std::vector<std::string> arguments, std::chrono::seconds time_limit,
                 std::string_view input)
    : deadline_(std::chrono::steady_clock::now() + time_limit) {
    const std::vector<std::string> command = simrun_command();
    arguments.insert(arguments.begin(), command.begin(), command.end());
    std::vector<char*> pointers;
    pointers.reserve(arguments.size() + 1);
    for (std::string& argument : arguments) {
        pointers.push_back(argument.data());
    }
    pointers.push_back(nullptr);
    captured_.write("in", input);
    const fs::path in = input.empty() ? "/dev/null" : captured_.path() / "in";
    process_ = spawn(folder, pointers.data(), in, captured_.path() / "out", captured_.path() / "err");
}

Program::~Program() {
    if (!status_) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
}

void Program::wait_until(const std::function<bool()>& condition) {
    while (!has_ended() && !condition()) {
        if (std::chrono::steady_clock::now() > deadline_) {
            throw std::runtime_error("simrun is still running at its time limit");
        }
        std::this_thread::sleep_for(poll_interval);
    }
}

void Program::interrupt() const {
    // Once the program has been waited for, its process number may be another's.
    if (!status_) {
        kill(process_, SIGINT);
    }
}

Outcome Program::finish() {
    wait_until([] { return false; });
    return {.status = status_.value(), .out = captured_.read("out"), .err = captured_.read("err")};
}

bool Program::has_ended() {
    int status = 0;
    if (!status_ && waitpid(process_, &status, WNOHANG) == process_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    }
    return status_.has_value();
}

Outcome run_program(const fs::path& folder, std::vector<std::string> arguments, std::string_view input) {
    return Program(folder, std::move(arguments), default_time_limit, input).finish();
}

std::vector<double> last_numbers(const std::string& out, std::size_t count) {
    std::istringstream stream(out);
    const std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
    std::vector<double> numbers;
    for (std::size_t back = count; back > 0; --back) {
        numbers.push_back(std::stod(words.at(words.size() - back)));
    }
    return numbers;
}

}  // namespace simrun::test
