// Why a study, or a run with changed definitions, cannot start or go on.
#pragma once

#include <exception>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "namespaces.hpp"

namespace simrun::analysis {

// What was asked for is wrong. The message gives the cause and the fix.
class StudyError : public std::runtime_error {
public:
    enum class Cause { mistake, limit };

    // The text of a request that is at fault, so that a form can show the cause beside it.
    struct Culprit {
        std::string origin;
        std::string text;
        std::string cause;
    };

    explicit StudyError(const std::string& message, Cause cause = Cause::mistake)
        : std::runtime_error(message), cause_(cause) {}
    explicit StudyError(const Culprit& culprit)
        : StudyError(culprit.origin + ' ' + culprit.text + ": " + culprit.cause, culprit) {}
    StudyError(const std::string& message, Culprit culprit)
        : std::runtime_error(message), culprit_(std::move(culprit)) {}

    [[nodiscard]] bool is_limit() const { return cause_ == Cause::limit; }
    [[nodiscard]] const std::optional<Culprit>& culprit() const { return culprit_; }

private:
    Cause cause_ = Cause::mistake;
    std::optional<Culprit> culprit_;
};

// The user has pressed Ctrl-C, or time or memory has run out.
struct StudyInterrupted : std::exception {};

}  // namespace simrun::analysis
