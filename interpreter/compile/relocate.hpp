// Moves a copy of a statement or procedure into an instance's own file.
#pragma once

#include "syntax/ast.hpp"

namespace simrun {

void relocate(ast::Item& item, FileId file);

}  // namespace simrun
