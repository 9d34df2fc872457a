// Reads an expression from outside the model, leaving no trace. An ordinary read creates the entities that it names
// and numbers their names, which would show in the report.
#pragma once

#include "engine/graph/operand.hpp"
#include "engine/run.hpp"

namespace simrun::engine {

// While it lives, an expression that draws a random number or stores a value fails.
class ReadOnly {
public:
    explicit ReadOnly(Run& run)
        : no_changes_(run.frozen, true), no_draws_(run.random.forbidden_to, "an expression that only watches the model") {}

private:
    ScopedValue<bool> no_changes_;
    ScopedValue<const char*> no_draws_;
};

// An entity that does not exist yet reads as a new one would. Throws RunError if the expression fails, or if it would
// draw a random number or store a value.
Value peek(Run& run, const Operand& expression);

}  // namespace simrun::engine
