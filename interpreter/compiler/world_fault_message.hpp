// The message for a model that meets one of GPSS World's faults, in translation or in a run.
#pragma once

#include <optional>

#include "engine/kernel/world_faults.hpp"
#include "source/diagnostic.hpp"

namespace simrun::compiler {

inline Diagnostic world_fault_message(const WorldFault& fault, bool is_kept, std::optional<Span> span) {
    if (is_kept) {
        return make_warning(Code::world_fault_kept, span, fault.in_world + ", and so does this run",
                            "by default, " + fault.by_default);
    }
    return make_note(Code::world_fault_corrected, span, fault.in_world + "; " + fault.by_default);
}

}  // namespace simrun::compiler
