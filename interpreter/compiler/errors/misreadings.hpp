// Text that makes a valid model, but surely not the one that was meant. The run would give its result in silence, so
// these warnings do not wait for --check. Each takes the model's statements after they have been compiled.
#pragma once

#include <span>

#include "compiler/context.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

// "Start of model" is a command, and "Bank queue model" is a label, a block and an operand.
void warn_of_titles(Context& context, std::span<const ast::Item> items);

// An operand that has wrapped onto the next line reads as a line number.
void warn_of_wrapped_operands(Context& context, std::span<const ast::Item> items);

// SEIZE on a storage's name makes a facility of that name, which serves one at a time.
void warn_of_storages_as_facilities(Context& context, std::span<const ast::Item> items);

}  // namespace simrun::compiler
