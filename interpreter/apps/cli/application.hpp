// The simrun program: turns options into calls, and their outcome into output and an exit code.
#pragma once

#include <functional>

#include "session/session.hpp"

namespace simrun::apps {

struct Options;

// `adjust` may change the options once they are parsed.
int run_application(const Language& language, int argc, const char* const* argv,
                    const std::function<void(Options&)>& adjust = {});

}  // namespace simrun::apps
