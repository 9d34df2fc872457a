// Turns the statements of one text into blocks, procedures and commands.
#pragma once

#include <functional>
#include <vector>

#include "compiler/context.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

// The verb of a statement. Null for a procedure, or for a line that could not be read.
const Verb* verb_of(const Language& language, const ast::Item& item);

// Blocks are added to `blocks`. If that is null the text was typed, and each block becomes a command that tries it.
Script compile_script(Context& context, const std::vector<ast::Item>& items, std::vector<PlacedBlock>* blocks);

// A constant can fail during translation as it would in a run. This makes that an error at `span`.
void report_failed_constant(Context& context, Span span, const std::function<void()>& compile);

}  // namespace simrun::compiler
