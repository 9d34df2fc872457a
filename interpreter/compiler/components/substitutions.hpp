// What the words of an instance, or of a repeated statement, stand for, so that a diagram can show it.
#pragma once

#include "compiler/components/scopes.hpp"
#include "compiler/language.hpp"
#include "engine/graph/model.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

// Adds them to the model's outline. The statement's subscripts must have been worked out.
void note_substitutions(const Language& language, const Scopes& scopes, const ast::Statement& statement, Model& model);

}  // namespace simrun::compiler
