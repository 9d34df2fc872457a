// The entities that are computed at each read: variables, functions and PLUS procedures.
// Operands hold the entity and not its definition, so a redefinition counts from the next read.
#pragma once

#include <boost/container/small_vector.hpp>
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

    ExpressionPtr definition;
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

struct Instruction;
struct Procedure;

// One call of a procedure: its arguments and temporaries, and how far it has got.
struct Frame {
    boost::container::small_vector<Value, 8> locals;  // the arguments first
    std::vector<Cells> matrices;
    const Procedure* procedure = nullptr;
    const Instruction* next = nullptr;
};

}  // namespace simrun::engine
