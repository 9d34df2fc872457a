// The console of Windows edits a line and keeps the history by itself. It hands over only Tab and Ctrl-D.
#include "apps/console/line_editor.hpp"

#include <algorithm>
#include <iostream>

#include "apps/platform/terminal.hpp"
#include "apps/platform/windows/win32.hpp"

namespace simrun::apps {
namespace {

constexpr wchar_t control_d = 0x04;

// Lets the user go on from `shown`, which is on the screen already. The key that ended the wait is in the result, at
// the cursor. That is empty after Ctrl-C, and nothing if the console is gone.
std::optional<std::wstring> read_on_from(std::wstring shown) {
    constexpr std::size_t room = 8192;
    CONSOLE_READCONSOLE_CONTROL control{sizeof control, static_cast<ULONG>(shown.size()),
                                        (1U << L'\t') | (1U << control_d), 0};
    shown.resize(shown.size() + room);
    DWORD count = 0;
    if (ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), shown.data(), static_cast<DWORD>(shown.size()), &count,
                     &control) == 0) {
        return GetLastError() == ERROR_OPERATION_ABORTED ? std::optional(std::wstring()) : std::nullopt;
    }
    return shown.substr(0, count);
}

}  // namespace

struct LineEditor::State {
    WordsAfter words;
};

LineEditor::LineEditor(WordsAfter words) : state_(std::make_unique<State>(State{std::move(words)})) {}

LineEditor::~LineEditor() = default;

LineEditor::Input LineEditor::read(const std::string& prompt, std::string& text) {
    std::string line;
    if (!input_is_terminal()) {
        const bool has_read = static_cast<bool>(std::getline(std::cin, line));
        text += line.substr(0, line.find_last_not_of('\r') + 1);
        return has_read ? Input::line : Input::ended;
    }
    std::cout << prompt << std::flush;
    for (;;) {
        const std::optional<std::wstring> typed = read_on_from(widen(line));
        if (!typed || typed->starts_with(control_d) || typed->starts_with(control_z)) {
            return Input::ended;
        }
        const std::size_t key = typed->find_first_of({L'\t', L'\r', L'\n', control_d});
        if (key == std::wstring::npos) {
            return Input::cancelled;
        }
        line = narrow(typed->substr(0, key));
        if (typed->at(key) == L'\r' || typed->at(key) == L'\n') {
            text += line;
            return Input::line;
        }
        const TabCompletion completion = complete_word(line, state_->words);
        line += completion.addition;
        if (!completion.choices.empty()) {
            std::cout << '\n' << completion.choices << '\n' << prompt << line;
        }
        // What stood after the cursor is lost to the console, so it leaves the screen too.
        std::cout << completion.addition << (messages_go_to_screen() ? "\x1b[K" : "") << std::flush;
    }
}

}  // namespace simrun::apps
