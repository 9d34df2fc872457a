// A user variable that changes continuously between events, as INTEGRATE defines it.
#pragma once

#include <vector>

#include "entities/expression.hpp"
#include "entities/names.hpp"

namespace simrun {

// When the variable crosses `level`, either way, a new transaction is sent to `block`.
struct Threshold {
    ExpressionPtr level;
    BlockNumber block = no_block;
};

struct Equation {
    NameId variable = no_name;
    ExpressionPtr rate;
    std::vector<Threshold> thresholds;
    bool switched_on = true;
};

}  // namespace simrun
