// Runs another program as a filter.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::source {

struct ChildResult {
    enum class Ending { succeeded, failed, not_started, too_slow };

    Ending ending;
    std::string output = {};
};

// The first word is the program, which is looked for on the PATH. There is no shell, and its messages are dropped.
// Throws std::system_error if its input cannot be stored.
ChildResult run_child(std::vector<std::string> words, std::string_view input, std::chrono::seconds time_limit);

}  // namespace simrun::source
