// Makes a model flat: a copy of the body after each INSTANCE, and a copy of a statement for each index of its range.
#pragma once

#include <vector>

#include "compiler/components/arrays.hpp"
#include "compiler/components/scopes.hpp"
#include "compiler/language.hpp"
#include "engine/graph/model.hpp"
#include "parser/ast.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

// The definitions of components are taken out of the items.
// Returns false if the copies cannot be made, and then the items are not worth compiling.
bool expand(const Language& language, Model& model, Arrays& arrays, std::vector<ast::Item>& items, Scopes& scopes,
            Diagnostics& diagnostics);

}  // namespace simrun::compiler
