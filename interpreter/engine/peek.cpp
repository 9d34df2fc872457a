#include "engine/peek.hpp"

#include <optional>

namespace simrun::engine {

Value peek(Run& run, const Operand& expression) {
    const ReadOnly read_only(run);
    const ScopedValue no_numbering(run.names.frozen, true);
    const ScopedValue no_creation(run.entities.frozen, true);
    // Even a read changes the order in which parameters are listed.
    std::optional<ScopedValue<Parameters>> same_order;
    if (run.active != nullptr && run.active->optional_details) {
        same_order.emplace(run.active->parameters(), run.active->parameters());
    }
    return expression.value(run);
}

}  // namespace simrun::engine
