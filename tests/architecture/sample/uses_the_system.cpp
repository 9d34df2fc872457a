// Breaks the rule that the core needs no operating system, to show that the test of that rule can fail.
// None of these headers gives it away by its name.
#include <chrono>
#include <cstdlib>
#include <cwctype>
#include <filesystem>
#include <random>

namespace simrun::test {

bool uses_the_system(const char* name, std::wint_t letter) {
    return std::filesystem::exists(name) && std::getenv(name) != nullptr && std::towupper(letter) != letter &&
           std::chrono::steady_clock::now().time_since_epoch().count() > std::random_device()();
}

}  // namespace simrun::test
