// A run-time stop, once it is known where and when it happened.
#pragma once

#include <exception>
#include <optional>

#include "engine/kernel/run_error.hpp"
#include "source/diagnostic.hpp"

namespace simrun::engine {

struct Stop : std::exception {
    Stop(const RunError& error, std::optional<Span> span);

    [[nodiscard]] const char* what() const noexcept override { return diagnostic.message.c_str(); }

    Diagnostic diagnostic;
    bool during_run = false;  // so there is something to report
};

}  // namespace simrun::engine
