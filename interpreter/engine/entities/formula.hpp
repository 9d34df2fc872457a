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

    // What the definition gives for 1, 2, 3 and so on, if its argument is a parameter and its ys are numbers.
    // Models look up routes and times in that way. It spares two calls and a search, and a job shop 8% of its time.
    struct ReadyValues {
        Slot parameter = 0;
        std::vector<Value> values;
    } ready;
};

struct Procedure;

// What the procedure that is being performed has for itself.
struct Frame {
    Value* locals = nullptr;                 // the arguments first
    std::vector<Cells>* matrices = nullptr;  // of all calls so far, with its own at the back

    [[nodiscard]] Cells& matrix(std::size_t place) const { return (*matrices)[matrices->size() - 1 - place]; }
};

}  // namespace simrun::engine
