// Moves a copy of a statement or procedure into an instance's own file.
#pragma once

#include <cstdint>

#include "parser/ast.hpp"

namespace simrun::compiler {

void relocate(ast::Item& item, FileId file);

// A measure of the memory that such a copy takes: its expressions and PLUS statements, and more for long texts.
std::int64_t count_terms(ast::Item item);

}  // namespace simrun::compiler
