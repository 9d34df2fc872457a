// An INSTANCE that lists several implementations, and chooses among them during the run.
#pragma once

#include <string>

#include "compiler/context.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

// Adds the instance's choice to the net. Expansion has put its implementations after it.
void declare_choice(Context& context, const ast::Statement& instance);

// Once the whole net has been declared: tells each reader which implementations it is part of, and lets those that
// read the same place share it.
void check_choices(Context& context);

// "COARSE", or "COARSE or DETAILED".
std::string components_of(const ast::Statement& instance);

}  // namespace simrun::compiler
