// How the user hears that a model has met one of GPSS World's faults, in translation or in a run.
#pragma once

#include <optional>

#include "engine/kernel/world_faults.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

inline Diagnostic world_fault_message(const WorldFault& fault, bool is_kept, std::optional<Span> span) {
    if (is_kept) {
        return {Severity::warning,
                span,
                fault.in_world + ", and so does this run",
                "without --as-world, " + fault.by_default,
                {},
                Code::world_fault_kept};
    }
    return {Severity::note,
            span,
            fault.in_world + "; " + fault.by_default,
            "--as-world gives GPSS World's result",
            {},
            Code::world_fault_mended};
}

}  // namespace simrun::compiler
