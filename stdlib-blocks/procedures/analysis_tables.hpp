// The tables that ANOVA and Effects print. The cells and their order are GPSS World's. It sets them in a
// proportional font, so the widths are ours.
#pragma once

#include "engine/host.hpp"
#include "stdlib-blocks/procedures/anova.hpp"

namespace simrun::stdlib {

void print_tables(const Anova& anova, Host& host);
void print_tables(const Screening& screening, Host& host);

}  // namespace simrun::stdlib
