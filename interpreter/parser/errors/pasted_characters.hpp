// Characters that come with text from a word processor, a PDF or a web page, and that the eye cannot make out.
#pragma once

#include <optional>
#include <string_view>

#include "parser/reading.hpp"
#include "source/diagnostic.hpp"

namespace simrun::parser::syntax {

// If `text` starts with one.
std::optional<Diagnostic> explain_pasted_character(const Reading& reading, std::string_view text);

// The first one anywhere in `text`. A zero-width space is a blank, so it counts only where it splits a word.
std::optional<Diagnostic> find_pasted_character(const Reading& reading, std::string_view text);

// A warning if `comment` swallows what an editor may show as the next line.
std::optional<Diagnostic> find_false_line_end(const Reading& reading, std::string_view comment);

}  // namespace simrun::parser::syntax
