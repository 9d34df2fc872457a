// A run-time error: the model asked for something impossible. The code that catches it adds where and when.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

#include "source/code.hpp"

namespace simrun::engine {

class RunError : public std::runtime_error {
public:
    explicit RunError(const std::string& message, std::string help = {}, Code code = Code::run_time_error)
        : std::runtime_error(message), help_(std::move(help)), code_(code) {}

    [[nodiscard]] const std::string& help() const { return help_; }
    [[nodiscard]] Code code() const { return code_; }

private:
    std::string help_;
    Code code_;
};

// Out of line and cold, so that a check costs its caller one branch.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void fail(fmt::format_string<Args...> message, Args... args) {
    throw RunError(fmt::format(message, std::move(args)...));
}

}  // namespace simrun::engine
