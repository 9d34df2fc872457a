// The simrun program: turns options into calls, and their outcome into output and an exit code.
#pragma once

#include "compiler/language.hpp"

namespace simrun::analysis {
class Cluster;
}

namespace simrun::apps {

// A study is spread over the cluster, if there is one.
int run_application(const Language& language, int argc, const char* const* argv, Cluster* cluster = nullptr);

}  // namespace simrun::apps
