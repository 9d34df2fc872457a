// Something that changes continuously between events: a user variable under INTEGRATE, or a parameter of one
// transaction under EVOLVE.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/graph/traced_error.hpp"
#include "engine/run.hpp"

namespace simrun::engine {

class System;

// When the variable crosses `level`, it is put exactly there, and a new transaction is sent to `block`, if there is
// one.
struct Threshold {
    enum class Way : std::uint8_t { both, rising, falling };

    ExpressionPtr level;
    BlockNumber block = no_block;
    Way way = Way::both;
    bool outlives_rate = false;  // it has a line of its own, so a new INTEGRATE leaves it

    // What the solver remembers of the gap: how far the variable is above the level.
    struct History {
        int side = 0;  // 1 above, -1 below, and 0 on the level; leaving the level is not a crossing
        double gap = 0;
        double uncertainty = 0;  // while it is on the level, a gap up to this may be the solver's own error
        double widest = 0;
        double widest_since_crossing = 0;
        double rate_at_crossing = 0;
        Time last_crossing = 0;
        Time last_absence = 0;       // the time between the last two crossings
        Time last_long_absence = 0;  // the last of those with a wide gap in it
        int crowded_crossings = 0;
    } history = {};

    [[nodiscard]] bool fires_from(int side) const {
        return block != no_block && way != (side > 0 ? Way::rising : Way::falling);
    }
};

struct Equation {
    TrailedPtr rate;
    // Either a user variable, or else these three.
    NameId variable = no_name;
    Transaction* owner = nullptr;
    EntityNumber parameter = 0;
    Parameters::Keeper* keeper = nullptr;

    std::vector<Threshold> thresholds = {};
    bool switched_on = true;
    double scale = 0;  // the largest size that the variable has had
    Kinks kinks = {};  // while its system is stopped

    System* system = nullptr;
    std::size_t place = 0;  // among the members of its system
    std::size_t row = 0;    // among the levels, while that runs

    // For messages.
    [[nodiscard]] std::string name(const Run& run) const;

    // It is a run-time error if it has no value.
    [[nodiscard]] double load(Run& run) const;
    void store(Run& run, double level) const {
        if (owner == nullptr) {
            run.assign_quietly(variable, Value::real(level));
        } else {
            *owner->parameters().stored(parameter) = Value::real(level);
        }
    }
    // The model's reads of a hidden variable bring it up to date first. Those of its own system need not.
    void hide(Run& run) const {
        owner == nullptr ? run.names.set_continuous(variable, true) : owner->parameters().hide(*keeper);
    }
    void reveal(Run& run) const {
        owner == nullptr ? run.names.set_continuous(variable, false) : owner->parameters().reveal();
    }

    void clear();
};

}  // namespace simrun::engine
