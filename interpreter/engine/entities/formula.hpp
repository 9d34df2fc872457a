// The entities that are computed at each read: variables, functions and PLUS procedures.
// Operands hold the entity and not its definition, so a redefinition counts from the next read.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "engine/entities/stored.hpp"
#include "engine/graph/expression.hpp"
#include "engine/kernel/entity.hpp"

namespace simrun::engine {

class Formula : public Entity {
public:
    using Entity::Entity;

    TrailedPtr definition;
};

class Variable : public Formula {
public:
    static constexpr std::string_view kind = "variable";
    static constexpr std::string_view defined_by = "VARIABLE";
    using Formula::Formula;
};

class BooleanVariable : public Formula {
public:
    static constexpr std::string_view kind = "Boolean variable";
    static constexpr std::string_view defined_by = "BVARIABLE";
    using Formula::Formula;
};

class Function : public Formula {
public:
    static constexpr std::string_view kind = "function";
    static constexpr std::string_view defined_by = "FUNCTION";
    using Formula::Formula;
};

struct Procedure;

// What the procedure that is being performed has for itself.
struct Frame {
    Value* locals = nullptr;                 // the arguments first
    std::vector<Cells>* matrices = nullptr;  // of all calls so far, with its own at the back

    [[nodiscard]] Cells& matrix(std::size_t place) const { return (*matrices)[matrices->size() - 1 - place]; }
};

}  // namespace simrun::engine
