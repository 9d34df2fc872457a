// The procedures that every model can call: maths, distributions, strings, queries, streams and analysis.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "engine/graph/operand.hpp"

namespace simrun::compiler {

struct LibraryProcedure {
    std::vector<std::string> parameters;  // their names, for messages
    // Makes the node for one call, whose arguments have been counted.
    std::function<ExpressionPtr(std::vector<Operand> arguments)> compile;
    bool variadic = false;  // the last parameter may be repeated
    // An argument may have no value, and reading it must not give a name a system number.
    bool inspects = false;
    // If not empty, simrun cannot run this procedure, and this says why.
    std::string refusal = {};
};

// By name, in upper case.
using Library = std::map<std::string, LibraryProcedure, std::less<>>;

}  // namespace simrun::compiler
