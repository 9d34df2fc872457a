// A user variable that changes continuously between events, as INTEGRATE defines it.
#pragma once

#include <exception>
#include <functional>
#include <vector>

#include "engine/entities/names.hpp"
#include "engine/graph/expression.hpp"
#include "engine/kernel/run_error.hpp"

namespace simrun::engine {

// When the variable crosses `level`, either way, a new transaction is sent to `block`.
struct Threshold {
    ExpressionPtr level;
    BlockNumber block = no_block;

    // What the solver remembers of the gap: how far the variable is above the level.
    struct History {
        int side = 0;  // 1 above, -1 below, and 0 on the level, from where leaving is no crossing
        double gap = 0;
        double doubt = 0;  // while it is on the level, a gap up to this may be the solver's own error
        double widest = 0;
        double widest_since_crossing = 0;
        double rate_at_crossing = 0;
        Time last_crossing = 0;
        Time last_absence = 0;       // the time between the last two crossings
        Time last_long_absence = 0;  // the last of those with a wide gap in it
        int crowded_crossings = 0;
    } history = {};
};

struct Equation {
    NameId variable = no_name;
    ExpressionPtr rate;
    // Makes the error one in the INTEGRATE line.
    std::function<std::exception_ptr(const RunError&)> locate;
    std::vector<Threshold> thresholds = {};
    bool switched_on = true;
    double scale = 0;  // the largest size that the variable has had

    [[noreturn]] void stop(const RunError& error) const { std::rethrow_exception(locate(error)); }

    void clear() {
        switched_on = true;
        scale = 0;
        for (Threshold& threshold : thresholds) {
            threshold.history = {};
        }
    }
};

}  // namespace simrun::engine
