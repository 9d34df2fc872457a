// System numerical attributes (SNAs): what an operand can read of the run, such as Q$Line or AC1.
#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "engine/graph/reference.hpp"

namespace simrun::compiler {

struct Attribute {
    // Of the entity that it reads. The noun is empty for an SNA that takes no specifier, such as AC1.
    EntityKind kind;
    // Empty for MX, which needs indices as well.
    std::function<Operand(const Specifier&)> make;
    // GPSS World lacks it, so EP1 must stay an ordinary name.
    bool needs_dollar = false;

    [[nodiscard]] bool stands_alone() const { return kind.noun.empty(); }
};

// By class, such as Q, or by whole name, such as AC1.
const std::map<std::string_view, Attribute>& attributes();

// Null if there is none.
const Attribute* find_attribute(std::string_view name);

}  // namespace simrun::compiler
