// The cores and the memory that this program may use, and running another program as a filter.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::apps {

// Not all the machine's: taskset or a batch system may have given this process fewer.
int usable_cores();

// What all threads together have used so far.
std::chrono::duration<double> processor_time();

// The limit on nested calls needs this much in every thread that runs a model.
inline constexpr std::uint64_t full_stack_bytes = std::uint64_t{8} << 20;

// An allocation fails if the program would then hold `bytes` more than it does now, not counting the stacks of that
// many `threads`. Returns false, and changes nothing, if the system allows no more than that anyway.
bool limit_memory_growth(std::uint64_t bytes, int threads);

// Moves that limit up, as far as the system allows. It allocates nothing.
void raise_memory_limit(std::uint64_t bytes);

struct ChildResult {
    enum class Ending { succeeded, failed, not_started, too_slow };

    Ending ending;
    std::string output = {};
};

// The first word is the program, which is looked for on the PATH. The others must need no quotes. There is no shell,
// and the program's messages are dropped.
// Throws std::system_error if its input cannot be stored.
ChildResult run_child(std::vector<std::string> words, std::string_view input, std::chrono::seconds time_limit);

}  // namespace simrun::apps
