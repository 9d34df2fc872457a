// The means of operands, as far as they follow from the model's definitions without a run.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "engine/entities/names.hpp"
#include "engine/graph/operand.hpp"

namespace simrun::engine {

// What EQU, VARIABLE, FUNCTION, STORAGE and the like say of each name.
struct Definitions {
    // The kind of a name that has a value of its own. The other kinds are those of the entities.
    static constexpr std::string_view user_variable = "value";

    struct Entry {
        int count = 0;  // of the statements that set it
        Operand value;  // not given if only a run can tell
    };

    std::map<std::pair<std::string_view, NameId>, Entry> entries;  // by kind and name
    bool any_may_change = false;                                   // the model calls DoCommand

    [[nodiscard]] bool has_value(NameId name) const { return entries.contains({user_variable, name}); }
};

class Means {
public:
    explicit Means(const Definitions& definitions) : definitions_(definitions) {}

    std::optional<Mean> of(const Operand& operand) {
        if (operand.is_constant()) {
            return Mean{operand.constant()};
        }
        // A node is unknown while it is being worked out, so a definition that refers to itself has no mean.
        const Expression* node = operand.expression().get();
        if (known_.try_emplace(node).second && depth_ < max_depth) {
            ++depth_;
            const std::optional<Mean> mean = node->mean(*this);
            --depth_;
            known_[node] = mean && std::isfinite(mean->value) ? mean : std::nullopt;
        }
        return known_[node];
    }

    // Nothing, unless the name has exactly one definition of this kind.
    std::optional<Mean> of_definition(std::string_view kind, NameId name) {
        const auto found = definitions_.entries.find({kind, name});
        const bool is_fixed = found != definitions_.entries.end() && found->second.count == 1 &&
                              found->second.value.is_given() && !definitions_.any_may_change;
        return is_fixed ? of(found->second.value) : std::nullopt;
    }

private:
    static constexpr int max_depth = 200;  // protects the stack

    const Definitions& definitions_;
    boost::unordered_flat_map<const Expression*, std::optional<Mean>> known_;
    int depth_ = 0;
};

inline std::optional<double> constant_of(const std::optional<Mean>& mean) {
    return mean && !mean->varies ? std::optional(mean->value) : std::nullopt;
}

}  // namespace simrun::engine
