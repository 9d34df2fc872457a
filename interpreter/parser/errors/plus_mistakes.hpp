// Explains text in a procedure that is no PLUS statement.
#pragma once

#include <string_view>

#include "parser/reading.hpp"
#include "source/diagnostic.hpp"

namespace simrun::parser::syntax {

Diagnostic explain_plus_statement(const Reading& reading, std::string_view text);
Diagnostic explain_semicolon_after_heading(const Reading& reading, std::string_view text);

}  // namespace simrun::parser::syntax
