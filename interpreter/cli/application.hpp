// The simrun program: turns options into calls, and their outcome into output and an exit code.
#pragma once

#include "compile/language.hpp"

namespace simrun {

int run_application(const Language& language, int argc, const char* const* argv);

}  // namespace simrun
