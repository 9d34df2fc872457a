// Makes a model flat: a copy of the body after each INSTANCE, and a copy of a statement for each index of its range.
#pragma once

#include <vector>

#include "compiler/components/scopes.hpp"
#include "compiler/translator.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

// The definitions of components are taken out of the items. The model gets its arrays, and any diagnostics.
// Returns false if the copies cannot be made, and then the items are not worth compiling.
bool expand(Program& model, std::vector<ast::Item>& items, Scopes& scopes);

}  // namespace simrun::compiler
