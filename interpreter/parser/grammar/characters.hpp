#pragma once

#include "parser/scanner.hpp"

namespace simrun::parser::syntax {

inline constexpr auto& starts_with_blank = starts_with_space;

}  // namespace simrun::parser::syntax
