// Keeping a model's text from commanding the terminal on which its output is shown, at once or from a file.
#pragma once

#include <string>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

enum class Escapes {
    none,
    text,  // <U+001B>
    json,  // \u001b, which reads back as it was
};

// `text` with an escape for each control character but the tab and the line feed. All else stays, byte for byte.
std::string with_escapes(std::string_view text, Escapes escapes);

}  // namespace simrun::source
