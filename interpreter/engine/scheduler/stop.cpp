#include "engine/scheduler/stop.hpp"

#include "engine/graph/traced_error.hpp"

namespace simrun::engine {

Stop::Stop(const RunError& error, std::optional<Span> span)
    : diagnostic{Severity::error, span, error.what(), error.help(), {}, error.code()} {
    if (is_limit(error.code())) {
        diagnostic.severity = Severity::limit;
    } else if (error.code() == Code::interrupted) {
        diagnostic.severity = Severity::note;
    }
    if (const auto* traced = dynamic_cast<const TracedError*>(&error)) {
        diagnostic.notes = traced->trail;
    }
}

}  // namespace simrun::engine
