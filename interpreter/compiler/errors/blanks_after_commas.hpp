// To simrun a blank after a comma is nothing. To GPSS World it is an empty operand: TRANSFER SIM, X is TRANSFER SIM,,X.
#pragma once

#include <vector>

#include "compiler/context.hpp"
#include "parser/ast.hpp"

namespace simrun::compiler {

// Tells of the first statement that is valid as GPSS World reads it, and under --as-world gives them all that reading.
// The others are left alone, since GPSS World would refuse them, and so has no result to reproduce.
void settle_blanks_after_commas(Context& context, std::vector<ast::Item>& items);

}  // namespace simrun::compiler
