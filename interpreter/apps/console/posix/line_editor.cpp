// The line editor of libedit.
#include "apps/console/line_editor.hpp"

#include <histedit.h>

#include <cerrno>
#include <clocale>
#include <cstdio>
#include <new>

namespace simrun::apps {
namespace {

constexpr int lines_remembered = 1000;

// libedit drops the characters that its locale lacks, and a model's names are UTF-8 whatever the user's locale is.
EditLine* start_editor() {
    if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) {
        std::setlocale(LC_CTYPE, "UTF-8");  // its name on macOS
    }
    return el_init("simrun", stdin, stdout, stderr);
}

}  // namespace

struct LineEditor::State {
    explicit State(WordsAfter completions) : words(std::move(completions)) {}

    static State& of(EditLine* editor) {
        void* state = nullptr;
        el_get(editor, EL_CLIENTDATA, &state);
        return *static_cast<State*>(state);
    }

    static char* prompt_of(EditLine* editor) { return of(editor).prompt.data(); }

    static unsigned char complete(EditLine* editor, int /*key*/) {
        const LineInfo* line = el_line(editor);
        const TabCompletion completion = complete_word({line->buffer, line->cursor}, of(editor).words);
        if (!completion.choices.empty()) {
            std::printf("\n%s\n", completion.choices.c_str());
            return CC_REDISPLAY;
        }
        return el_insertstr(editor, completion.addition.c_str()) == 0 ? CC_REFRESH : CC_REFRESH_BEEP;
    }

    WordsAfter words;
    std::string prompt;
    std::unique_ptr<History, void (*)(History*)> history{history_init(), history_end};
    std::unique_ptr<EditLine, void (*)(EditLine*)> editor{start_editor(), el_end};
};

LineEditor::LineEditor(WordsAfter words) : state_(std::make_unique<State>(std::move(words))) {
    EditLine* editor = state_->editor.get();
    History* lines = state_->history.get();
    if (lines == nullptr || editor == nullptr) {
        throw std::bad_alloc();
    }
    HistEvent event{};
    ::history(lines, &event, H_SETSIZE, lines_remembered);
    ::history(lines, &event, H_SETUNIQUE, 1);
    el_set(editor, EL_CLIENTDATA, state_.get());
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, ::history, lines);
    el_set(editor, EL_PROMPT, State::prompt_of);
    el_set(editor, EL_ADDFN, "complete", "Complete a word", State::complete);
    el_set(editor, EL_BIND, "^I", "complete", nullptr);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
}

LineEditor::~LineEditor() = default;

LineEditor::Input LineEditor::read(const std::string& prompt, std::string& text) {
    state_->prompt = prompt;
    int count = 0;
    errno = 0;
    const char* typed = el_gets(state_->editor.get(), &count);
    if (typed == nullptr) {
        return errno == EINTR ? Input::cancelled : Input::ended;
    }
    std::string line = typed;
    line.erase(line.find_last_not_of("\r\n") + 1);
    if (!line.empty()) {
        HistEvent event{};
        ::history(state_->history.get(), &event, H_ENTER, line.c_str());
    }
    text += line;
    return Input::line;
}

}  // namespace simrun::apps
