// Why a study, or a run with changed definitions, cannot start or go on.
#pragma once

#include <exception>
#include <stdexcept>
#include <string>

#include "namespaces.hpp"

namespace simrun::analysis {

// What was asked for is wrong. The message gives the cause and the fix.
class StudyError : public std::runtime_error {
public:
    enum class Cause { mistake, limit };

    explicit StudyError(const std::string& message, Cause cause = Cause::mistake)
        : std::runtime_error(message), cause_(cause) {}

    [[nodiscard]] bool is_limit() const { return cause_ == Cause::limit; }

private:
    Cause cause_;
};

// The user has pressed Ctrl-C, or time or memory has run out.
struct StudyInterrupted : std::exception {};

}  // namespace simrun::analysis
