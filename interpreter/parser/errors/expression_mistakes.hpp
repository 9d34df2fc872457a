// Explains a token that is missing, in an expression or next to one.
#pragma once

#include <string_view>

#include "parser/reading.hpp"
#include "source/diagnostic.hpp"

namespace simrun::parser::syntax {

// `expected` is the name of the rule that did not match.
Diagnostic explain_expected(const Reading& reading, std::string_view expected, std::string_view text);
Diagnostic explain_unclosed_bracket(const Reading& reading, std::string_view opening, std::string_view text);
Diagnostic explain_deep_nesting(const Reading& reading, std::string_view text);

}  // namespace simrun::parser::syntax
