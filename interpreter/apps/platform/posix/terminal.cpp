#include "apps/platform/terminal.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ios>
#include <string_view>

namespace simrun::apps {
namespace {

std::string_view environment_variable(const char* name) {
    const char* const value = std::getenv(name);
    return value != nullptr ? value : "";
}

void on_interrupt(void (*handler)(int), unsigned flags) {
    struct sigaction action {};
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(flags);
    ::sigaction(SIGINT, &action, nullptr);
}

}  // namespace

void set_up_standard_streams() {
    std::ios::sync_with_stdio(false);
}

bool input_is_terminal() {
    return ::isatty(STDIN_FILENO) != 0;
}

bool output_is_terminal() {
    return ::isatty(STDOUT_FILENO) != 0;
}

bool messages_go_to_screen() {
    const std::string_view kind = environment_variable("TERM");
    return !kind.empty() && kind != "dumb" && ::isatty(STDERR_FILENO) != 0;
}

bool messages_may_have_colour() {
    return messages_go_to_screen() && environment_variable("NO_COLOR").empty();
}

std::optional<std::size_t> screen_width() {
    constexpr std::size_t usual_width = 80;
    if (::tcgetpgrp(STDERR_FILENO) != ::getpgrp()) {
        return std::nullopt;
    }
    winsize size{};
    return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : usual_width;
}

std::optional<std::string> take_waiting_input() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    if (::poll(&input, 1, 0) <= 0) {
        return "";
    }
    std::array<char, 65536> bytes{};
    const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) {
        return "";
    }
    return count > 0 ? std::optional(std::string(bytes.data(), count)) : std::nullopt;
}

void on_first_interrupt(void (*handler)(int)) {
    on_interrupt(handler, SA_RESTART | SA_RESETHAND);
}

void on_every_interrupt(void (*handler)(int)) {
    on_interrupt(handler, 0);
}

bool has_window_of_its_own() {
    return false;
}

std::string quoted_for_shell(const std::string& argument) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || std::string_view("-_./=,:+").find(byte) != std::string_view::npos;
    };
    if (!argument.empty() && std::ranges::all_of(argument, is_plain)) {
        return argument;
    }
    return "'" + boost::replace_all_copy(argument, "'", "'\\''") + "'";
}

}  // namespace simrun::apps
