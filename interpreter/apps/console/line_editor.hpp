// Reads lines from standard input, with editing, history and completion if that is a terminal.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

struct editline;
struct history;

#include "namespaces.hpp"

namespace simrun::apps {

class LineEditor {
public:
    // The words that Tab may complete, given the text before the word.
    using Words = std::function<std::vector<std::string>(const std::string& before)>;

    explicit LineEditor(Words words);
    LineEditor(const LineEditor&) = delete;
    LineEditor& operator=(const LineEditor&) = delete;

    enum class Input { line, cancelled, ended };
    // Appends the line, without its end, to `text`.
    Input read(std::string prompt, std::string& text);

private:
    static LineEditor& owner_of(editline* editor);
    unsigned char complete();

    Words words_;
    std::string prompt_;
    std::unique_ptr<struct history, void (*)(struct history*)> history_;
    std::unique_ptr<editline, void (*)(editline*)> editor_;
};

}  // namespace simrun::apps
