#include "apps/console/line_editor.hpp"

#include <fmt/format.h>
#include <histedit.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <new>
#include <set>

#include "source/text.hpp"

namespace simrun::apps {
namespace {

constexpr int lines_remembered = 1000;

// libedit drops the characters that its locale lacks, and a model's names are UTF-8 whatever the user's locale is.
EditLine* start_editor() {
    std::setlocale(LC_CTYPE, "C.UTF-8");
    return el_init("simrun", stdin, stdout, stderr);
}

bool continues_word(unsigned char byte) {
    constexpr unsigned char last_ascii = 0x7F;
    return byte > last_ascii || byte == '_' || std::isalnum(byte) != 0;
}

// In whole characters.
std::string common_start(const std::string& one, const std::string& other) {
    std::size_t size = std::mismatch(one.begin(), one.end(), other.begin(), other.end()).first - one.begin();
    while (size > 0 && size < one.size() && (static_cast<unsigned char>(one[size]) & 0xC0U) == 0x80U) {
        --size;
    }
    return one.substr(0, size);
}

}  // namespace

LineEditor::LineEditor(Words words)
    : words_(std::move(words)), history_(history_init(), history_end), editor_(start_editor(), el_end) {
    if (!history_ || !editor_) {
        throw std::bad_alloc();
    }
    HistEvent event{};
    ::history(history_.get(), &event, H_SETSIZE, lines_remembered);
    ::history(history_.get(), &event, H_SETUNIQUE, 1);
    EditLine* editor = editor_.get();
    el_set(editor, EL_CLIENTDATA, this);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, ::history, history_.get());
    el_set(
        editor, EL_PROMPT, +[](EditLine* asking) { return owner_of(asking).prompt_.data(); });
    el_set(
        editor, EL_ADDFN, "complete", "Complete a word",
        +[](EditLine* asking, int /*key*/) { return owner_of(asking).complete(); });
    el_set(editor, EL_BIND, "^I", "complete", nullptr);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
}

LineEditor& LineEditor::owner_of(EditLine* editor) {
    void* owner = nullptr;
    el_get(editor, EL_CLIENTDATA, &owner);
    return *static_cast<LineEditor*>(owner);
}

LineEditor::Input LineEditor::read(std::string prompt, std::string& text) {
    prompt_ = std::move(prompt);
    int count = 0;
    errno = 0;
    const char* typed = el_gets(editor_.get(), &count);
    if (typed == nullptr) {
        return errno == EINTR ? Input::cancelled : Input::ended;
    }
    std::string line = typed;
    line.erase(line.find_last_not_of("\r\n") + 1);
    if (!line.empty()) {
        HistEvent event{};
        ::history(history_.get(), &event, H_ENTER, line.c_str());
    }
    text += line;
    return Input::line;
}

// Writes as much as all the matching words share. If that is nothing new, it lists them.
unsigned char LineEditor::complete() {
    const LineInfo* line = el_line(editor_.get());
    std::string before(line->buffer, line->cursor);
    const std::string typed(std::find_if_not(before.rbegin(), before.rend(), continues_word).base(), before.end());
    before.resize(before.size() - typed.size());
    std::set<std::string> matches;  // in lower case, which is as good as any
    for (const std::string& word : words_(before)) {
        if (const std::string match = to_lower(word); match.starts_with(to_lower(typed))) {
            matches.insert(match);
        }
    }
    if (matches.empty()) {
        return CC_REFRESH_BEEP;
    }
    const std::string rest = common_start(*matches.begin(), *matches.rbegin()).substr(to_lower(typed).size());
    if (!rest.empty() || matches.size() == 1) {
        el_insertstr(editor_.get(), (matches.size() == 1 && before.empty() ? rest + " " : rest).c_str());
        return CC_REFRESH;
    }
    std::fputs(fmt::format("\n{}\n", fmt::join(matches, "  ")).c_str(), stdout);
    return CC_REDISPLAY;
}

}  // namespace simrun::apps
