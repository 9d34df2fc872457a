#include "session/stop.hpp"

#include "compile/traced_error.hpp"

namespace simrun {

Stop::Stop(const RunError& error, std::optional<Span> span)
    : diagnostic{Severity::error, span, error.what(), error.help()}, cause(error.cause()) {
    if (cause != RunError::Cause::mistake) {
        diagnostic.severity = cause == RunError::Cause::limit ? Severity::limit : Severity::note;
    }
    if (const auto* traced = dynamic_cast<const TracedError*>(&error)) {
        diagnostic.notes = traced->trail;
    }
}

}  // namespace simrun
