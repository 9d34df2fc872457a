// A run-time stop: the model asked for something impossible. Whoever catches it adds where and when.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace simrun {

class RunError : public std::runtime_error {
public:
    enum class Cause { mistake, limit, interrupt };

    explicit RunError(const std::string& message, std::string help = {}, Cause cause = Cause::mistake)
        : std::runtime_error(message), help_(std::move(help)), cause_(cause) {}

    [[nodiscard]] const std::string& help() const { return help_; }
    [[nodiscard]] Cause cause() const { return cause_; }

private:
    std::string help_;
    Cause cause_;
};

// Out of line and cold, so that a check costs its caller one branch.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void fail(fmt::format_string<Args...> message, Args... args) {
    throw RunError(fmt::vformat(message, fmt::make_format_args(args...)));
}

}  // namespace simrun
