// A run-time stop, once it is known where and when it happened.
#pragma once

#include <exception>
#include <optional>

#include "kernel/run_error.hpp"
#include "source/diagnostic.hpp"

namespace simrun {

struct Stop : std::exception {
    Stop(const RunError& error, std::optional<Span> span);

    [[nodiscard]] const char* what() const noexcept override { return diagnostic.message.c_str(); }

    Diagnostic diagnostic;
    RunError::Cause cause;
    bool during_run = false;  // so there is something to report
};

}  // namespace simrun
