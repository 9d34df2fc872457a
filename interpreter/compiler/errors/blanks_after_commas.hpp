#pragma once

#include "compiler/errors/misreadings.hpp"

namespace simrun::compiler {

inline constexpr auto& settle_blanks_after_commas = resolve_spaces_after_commas;

}  // namespace simrun::compiler
