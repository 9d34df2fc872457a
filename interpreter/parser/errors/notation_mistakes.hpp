// Operands that are written as in a textbook or in another language: 10±2, Lost+1, Q1>5. Brackets would make most of
// them valid, but not what was meant, so each is told its own form.
#pragma once

#include <optional>
#include <string_view>

#include "parser/reading.hpp"
#include "source/diagnostic.hpp"

namespace simrun::parser::syntax {

// `statement` is what the grammar made of `line`, and may be damaged. A form that is valid as it stands gets a warning.
std::optional<Diagnostic> find_foreign_notation(const Reading& reading, const ast::Statement& statement,
                                                std::string_view line);

}  // namespace simrun::parser::syntax
