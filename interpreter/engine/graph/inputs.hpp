// What the value of an expression follows from. A block that knows this can often spare itself evaluating the
// expression for each transaction of a long line.
#pragma once

#include <boost/container/small_vector.hpp>
#include <memory>

#include "namespaces.hpp"

namespace simrun::engine {

class Trailed;

// How the whole expression changes when one part of it grows.
enum class Sense { same, opposite, any };

inline Sense reversed(Sense sense) {
    return sense == Sense::any ? sense : sense == Sense::same ? Sense::opposite : Sense::same;
}

struct Inputs {
    bool has_unknown = false;      // such as a draw or a call; if so, the rest tells nothing
    bool has_transaction = false;  // a parameter or another attribute of the active one
    bool has_unlisted = false;     // a stored value that each transaction picks for itself, as in X*1
    bool may_rise = false;         // as time passes
    bool may_fall = false;
    // The literals, user variables and stored values, as they are now, and the definitions that were read.
    boost::container::small_vector<double, 8> numbers;
    boost::container::small_vector<std::shared_ptr<const Trailed>, 2> formulas;

    void add_clock(Sense sense) {
        may_rise = may_rise || sense != Sense::opposite;
        may_fall = may_fall || sense != Sense::same;
    }

    [[nodiscard]] bool is_same_for_all() const { return !has_unknown && !has_transaction; }
    [[nodiscard]] bool has_clock() const { return may_rise || may_fall; }

    bool operator==(const Inputs&) const = default;
};

}  // namespace simrun::engine
