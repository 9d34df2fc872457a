// Explains a line that has no verb: a misspelling, a lone label, a title, or a habit from another language.
#pragma once

#include <string_view>

#include "parser/reading.hpp"
#include "source/diagnostic.hpp"

namespace simrun::parser::syntax {

// The label and verb are views into the text, and empty if the line seems to have none.
struct StrayLine {
    Diagnostic diagnostic;
    std::string_view label = {};
    std::string_view verb = {};
};

// `content` is one line, without its line number.
StrayLine explain_stray_line(const Reading& reading, std::string_view content);

}  // namespace simrun::parser::syntax
