#include "apps/platform/terminal.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <thread>
#include <utility>

#include "apps/platform/windows/win32.hpp"

namespace simrun::apps {
namespace {

std::optional<DWORD> console_mode(DWORD stream) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) != 0 ? std::optional(mode) : std::nullopt;
}

// Takes over a stream that leads to a console, and writes it as UTF-16. Then no code page matters, and none is changed.
class ConsoleBuffer final : public std::streambuf {
public:
    ConsoleBuffer(std::ostream& stream, DWORD standard)
        : stream_(stream), console_(GetStdHandle(standard)), old_mode_(console_mode(standard)) {
        if (old_mode_) {
            old_buffer_ = stream.rdbuf(this);
            SetConsoleMode(console_, *old_mode_ | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
        }
    }

    ConsoleBuffer(const ConsoleBuffer&) = delete;
    ConsoleBuffer& operator=(const ConsoleBuffer&) = delete;

    ~ConsoleBuffer() override {
        if (old_mode_) {
            sync();
            stream_.rdbuf(old_buffer_);
            SetConsoleMode(console_, *old_mode_);
        }
    }

private:
    std::streamsize xsputn(const char* bytes, std::streamsize count) override {
        constexpr std::size_t enough = 8192;
        waiting_.append(bytes, count);
        // Only at the end of a line is it sure that no character is cut in two.
        return waiting_.size() < enough || !waiting_.ends_with('\n') || sync() == 0 ? count : 0;
    }

    int_type overflow(int_type byte) override {
        const char character = traits_type::to_char_type(byte);
        return xsputn(&character, 1) == 1 ? byte : traits_type::eof();
    }

    int sync() override {
        const std::wstring text = widen(std::exchange(waiting_, {}));
        DWORD count = 0;
        for (std::wstring_view rest = text; !rest.empty(); rest.remove_prefix(count)) {
            if (WriteConsoleW(console_, rest.data(), static_cast<DWORD>(rest.size()), &count, nullptr) == 0) {
                return -1;
            }
        }
        return 0;
    }

    std::ostream& stream_;
    HANDLE console_;
    std::optional<DWORD> old_mode_;  // nothing if it is no console
    std::streambuf* old_buffer_ = nullptr;
    std::string waiting_;
};

// It waits for some input, and gives nothing at the end.
std::optional<std::string> read_input() {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count = 0;
    if (input_is_terminal()) {
        std::array<wchar_t, 4096> line{};
        const bool has_read = ReadConsoleW(input, line.data(), line.size(), &count, nullptr) != 0;
        return has_read && line[0] != control_z ? std::optional(narrow(line.data(), count)) : std::nullopt;
    }
    std::string bytes(65536, '\0');
    ReadFile(input, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr);
    return count > 0 ? std::optional(bytes.substr(0, count)) : std::nullopt;
}

// A console cannot be asked whether a whole line has been typed, so a thread waits for it. It is never stopped.
class InputReader {
public:
    InputReader() {
        std::thread([this] {
            for (bool is_open = true; is_open;) {
                std::optional<std::string> bytes = read_input();
                is_open = bytes.has_value();
                waiting_ = std::move(bytes);
                is_full_ = true;
                is_full_.wait(true);
            }
        }).detach();
    }

    std::optional<std::string> take() {
        if (!is_full_) {
            return "";
        }
        std::optional<std::string> bytes = waiting_;
        if (bytes) {
            is_full_ = false;
            is_full_.notify_one();
        }
        return bytes;
    }

private:
    std::optional<std::string> waiting_;  // the thread's own unless it is full
    std::atomic<bool> is_full_ = false;
};

// Windows calls this in a thread of its own. If it declines, the program is ended.
template <bool IsForOnce>
void on_interrupt(void (*handler)(int)) {
    static std::atomic<void (*)(int)> next_handler;
    next_handler = handler;
    SetConsoleCtrlHandler(
        [](DWORD event) -> BOOL {
            const auto chosen = IsForOnce ? next_handler.exchange(nullptr) : next_handler.load();
            if (chosen == nullptr || event != CTRL_C_EVENT) {
                return FALSE;
            }
            chosen(SIGINT);
            return TRUE;
        },
        TRUE);
}

}  // namespace

void set_up_standard_streams() {
    std::ios::sync_with_stdio(false);
    for (std::FILE* stream : {stdin, stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
    }
    static ConsoleBuffer output(std::cout, STD_OUTPUT_HANDLE);
    static ConsoleBuffer messages(std::cerr, STD_ERROR_HANDLE);
}

bool input_is_terminal() {
    return console_mode(STD_INPUT_HANDLE).has_value();
}

bool output_is_terminal() {
    return console_mode(STD_OUTPUT_HANDLE).has_value();
}

// A console from before Windows 10 refuses this mode.
bool messages_go_to_screen() {
    return (console_mode(STD_ERROR_HANDLE).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool messages_may_have_colour() {
    return messages_go_to_screen() && environment_variable(L"NO_COLOR").empty();
}

std::optional<std::size_t> screen_width() {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) == 0) {
        return std::nullopt;
    }
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

std::optional<std::string> take_waiting_input() {
    if (GetFileType(GetStdHandle(STD_INPUT_HANDLE)) == FILE_TYPE_DISK) {
        return read_input();
    }
    static InputReader& reader = *new InputReader;  // its thread outlasts main()
    return reader.take();
}

void on_first_interrupt(void (*handler)(int)) {
    on_interrupt<true>(handler);
}

void on_every_interrupt(void (*handler)(int)) {
    on_interrupt<false>(handler);
}

bool has_window_of_its_own() {
    DWORD process = 0;
    return input_is_terminal() && output_is_terminal() && GetConsoleProcessList(&process, 1) == 1;
}

// For cmd. A backslash is doubled only before a quote. What stands between two inner quotes is not quoted at all.
std::string quoted_for_shell(const std::string& argument) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || std::string_view("-_./\\=:+").find(byte) != std::string_view::npos;
    };
    if (!argument.empty() && std::ranges::all_of(argument, is_plain)) {
        return argument;
    }
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    bool is_inner = false;
    for (const char byte : argument) {
        if (byte == '"') {
            quoted.append(backslashes + 1, '\\');
            is_inner = !is_inner;
        } else if (is_inner && std::string_view("&|<>^").find(byte) != std::string_view::npos) {
            quoted += '^';
        }
        quoted += byte;
        backslashes = byte == '\\' ? backslashes + 1 : 0;
    }
    return quoted + std::string(backslashes, '\\') + '"';
}

}  // namespace simrun::apps
