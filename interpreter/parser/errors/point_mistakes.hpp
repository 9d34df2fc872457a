// Explains what is wrong with the x,y pairs of a FUNCTION.
#pragma once

#include <optional>
#include <string_view>

#include "parser/reading.hpp"
#include "source/diagnostic.hpp"

namespace simrun::parser::syntax {

Diagnostic explain_lone_x(const Reading& reading, std::string_view text);
Diagnostic explain_after_point(const Reading& reading, std::string_view text);

// Nothing, if operand B is a type letter and the number of pairs that were read.
std::optional<Diagnostic> check_point_count(const Reading& reading, const ast::Statement& function);

}  // namespace simrun::parser::syntax
