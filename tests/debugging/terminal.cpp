#include "debugging/terminal.hpp"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <iterator>
#include <stdexcept>
#include <thread>
#include <utility>

namespace simrun::test {
namespace {

template <class Condition>
void wait_until(Condition holds) {
    const auto deadline = std::chrono::steady_clock::now() + default_time_limit;
    while (!holds() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::yield();
    }
}

}  // namespace

Terminal::Terminal(std::string_view model, Setup setup) {
    const std::vector<std::string> command = simrun_command();
    setup.options.insert(setup.options.begin(), "model.gps");
    setup.options.insert(setup.options.begin(), command.begin(), command.end());
    std::vector<char*> arguments(setup.options.size() + 1);
    std::ranges::transform(setup.options, arguments.begin(), [](std::string& word) { return word.data(); });
    folder_.write("model.gps", model);
    const winsize size{.ws_row = 50, .ws_col = setup.columns, .ws_xpixel = 0, .ws_ypixel = 0};
    process_ = forkpty(&descriptor_, nullptr, nullptr, &size);
    if (process_ < 0) {
        throw std::runtime_error("cannot open a pseudo-terminal");
    }
    if (process_ == 0) {
        setenv("TERM", setup.kind, 1);
        setenv("NO_COLOR", setup.no_colour, 1);
        if (chdir(folder_.path().c_str()) == 0) {
            execvp(arguments.front(), arguments.data());
        }
        _exit(EXIT_FAILURE);
    }
}

Terminal::Terminal(std::string_view model) : Terminal(model, {.options = {"-i"}, .kind = "dumb"}) {
    greeting_ = read_to_prompt();
}

Terminal::~Terminal() {
    if (process_ > 0) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
    close(descriptor_);
}

void Terminal::press(std::string_view keys) const {
    if (std::cmp_not_equal(write(descriptor_, keys.data(), keys.size()), keys.size())) {
        throw std::runtime_error("cannot write to the terminal");
    }
}

// False once the program has closed the terminal.
bool Terminal::read_more() {
    pollfd wanted{descriptor_, POLLIN, 0};
    if (poll(&wanted, 1, static_cast<int>(std::chrono::milliseconds(default_time_limit).count())) != 1) {
        throw std::runtime_error("the console hangs after: " + unread_);
    }
    std::array<char, 4096> bytes{};
    const ssize_t count = std::max<ssize_t>(read(descriptor_, bytes.data(), bytes.size()), 0);
    std::remove_copy(bytes.begin(), bytes.begin() + count, std::back_inserter(unread_), '\r');
    return count > 0;
}

std::string Terminal::read_through(std::string_view text) {
    while (unread_.find(text) == std::string::npos) {
        if (!read_more()) {
            throw std::runtime_error("the console ended after: " + unread_);
        }
    }
    const std::size_t end = unread_.find(text) + text.size();
    return std::exchange(unread_, unread_.substr(end)).substr(0, end);
}

std::string Terminal::read_to_end() {
    while (read_more()) {
    }
    return std::exchange(unread_, {});
}

std::string Terminal::read_to_prompt() {
    constexpr std::string_view prompt = "simrun> ";
    std::string shown = read_through(prompt);
    shown.resize(shown.size() - prompt.size());
    // libedit prints its prompt before it takes over the terminal, which would echo any key in between.
    wait_until_idle();
    return shown;
}

void Terminal::wait_until_idle() const {
    wait_until(
        [this] { return read_file("/proc/" + std::to_string(process_) + "/stat").find(") S ") != std::string::npos; });
}

void Terminal::wait_until_raw() const {
    wait_until([this] {
        termios modes{};
        return tcgetattr(descriptor_, &modes) != 0 || (modes.c_lflag & ICANON) == 0;
    });
}

std::string Terminal::enter(const std::string& keys) {
    press(keys + "\n");
    read_through("\n");
    return read_to_prompt();
}

int Terminal::finish() {
    read_to_end();
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

}  // namespace simrun::test
