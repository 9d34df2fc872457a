// Text that makes a valid model, but probably not the one that was meant. The run would give wrong results with no
// error, so these warnings are always on. Each warn_of_... takes the statements after they have been compiled.
#pragma once

#include <span>
#include <vector>

#include "compiler/context.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

// simrun ignores a space after a comma. To GPSS World it is an empty operand: TRANSFER SIM, X is TRANSFER SIM,,X.
// This reports the first statement that is valid both ways. If the environment's `as_world` is set, it also rewrites
// all such statements as GPSS World reads them.
void resolve_spaces_after_commas(Context& context, std::vector<ast::Item>& items);

// "Start of model" is a command, and "Bank queue model" is a label, a block and an operand.
void warn_of_titles(Context& context, std::span<const ast::Item> items);

// An operand that has wrapped onto the next line reads as a line number.
void warn_of_wrapped_operands(Context& context, std::span<const ast::Item> items);

// SEIZE on a storage's name makes a facility of that name, which serves one at a time.
void warn_of_storages_as_facilities(Context& context, std::span<const ast::Item> items);

}  // namespace simrun::compiler
