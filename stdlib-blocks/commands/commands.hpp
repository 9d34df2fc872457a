// The commands of GPSS World: those that define entities, and those that control the run.
#pragma once

#include "compiler/language.hpp"

namespace simrun::stdlib {

void add_definition_commands(Language& language);
void add_function_command(Language& language);
void add_control_commands(Language& language);

inline void add_standard_commands(Language& language) {
    add_definition_commands(language);
    add_function_command(language);
    add_control_commands(language);
}

}  // namespace simrun::stdlib
