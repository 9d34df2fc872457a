#include "apps/cli/retaken_output.hpp"

namespace simrun::apps {

void RetakenOutput::discard() {
    held_.clear();
    is_repeating_ = nullptr;
}

void RetakenOutput::finish() {
    for (const auto& item : held_) {
        if (const auto* line = std::get_if<std::string>(&item)) {
            printer_.print(*line);
        } else {
            printer_.report(std::get<Result>(item));
        }
    }
    discard();
    holds_back_ = false;
}

void RetakenOutput::print(std::string_view line) {
    if (holds_back_) {
        held_.emplace_back(std::string(line));
    } else if (!skips()) {
        printer_.print(line);
    }
}

void RetakenOutput::report(const Result& result) {
    if (holds_back_) {
        held_.emplace_back(result);
    } else if (!skips()) {
        printer_.report(result);
    }
}

void RetakenOutput::diagnose(const Diagnostic& diagnostic, const SourceMap& sources) {
    // An error would have ended the earlier attempt, so it is news, and so is its report.
    if (diagnostic.severity != Severity::warning && diagnostic.severity != Severity::note) {
        is_repeating_ = nullptr;
    }
    if (!skips()) {
        printer_.diagnose(diagnostic, sources);
    }
}

}  // namespace simrun::apps
