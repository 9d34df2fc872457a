// Explains what is wrong after the verb of a block or command.
#pragma once

#include <optional>
#include <string_view>

#include "parser/reading.hpp"
#include "source/diagnostic.hpp"

namespace simrun::parser::syntax {

// GE for >=, and so on.
std::optional<std::string_view> operator_word_for(std::string_view sign);

Diagnostic explain_missing_operator(const Reading& reading, std::string_view text);
Diagnostic explain_leftover(const Reading& reading, Span last_operand);

}  // namespace simrun::parser::syntax
