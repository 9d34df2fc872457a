// Reads lines from standard input, with editing, history and completion if that is a terminal.
#pragma once

#include <memory>
#include <string>

#include "apps/console/tab_completion.hpp"

namespace simrun::apps {

class LineEditor {
public:
    explicit LineEditor(WordsAfter words);
    LineEditor(const LineEditor&) = delete;
    LineEditor& operator=(const LineEditor&) = delete;
    ~LineEditor();

    enum class Input { line, cancelled, ended };
    // Appends the line, without its end, to `text`.
    Input read(const std::string& prompt, std::string& text);

private:
    struct State;  // each system's own

    std::unique_ptr<State> state_;
};

}  // namespace simrun::apps
