// A transaction's own values, by number.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/kernel/types.hpp"
#include "engine/kernel/value.hpp"

namespace simrun::engine {

// Each remembers its last use, because the report lists them in that order.
class Parameters {
public:
    struct Parameter {
        EntityNumber number;
        std::int64_t last_use;
        Value value;
    };

    // Null if it was never written.
    Value* find(EntityNumber number) {
        Parameter* found = locate(number);
        return found != nullptr ? &use(*found) : nullptr;
    }
    // The same, but it does not count as a use.
    const Value* peek(EntityNumber number) {
        const Parameter* found = locate(number);
        return found != nullptr ? &found->value : nullptr;
    }

    // A missing one starts at 0.
    Value& operator[](EntityNumber number) {
        Value* value = find(number);
        return value != nullptr ? *value : add(number);
    }

    void clear() {
        if (list_.size() > short_list) {
            places_.clear();
        }
        list_.clear();
    }

    // For SPLIT. In GPSS World a copy's order of use is its parent's, reversed.
    void inherit(const Parameters& parent);

    // Parameters 1 to 3 by number, then the rest, the most recently used first.
    [[nodiscard]] std::vector<Parameter> in_report_order() const;

private:
    static constexpr std::size_t short_list = 12;

    Parameter* locate(EntityNumber number) {
        if (list_.size() > short_list) [[unlikely]] {
            return locate_in_long_list(number);
        }
        for (Parameter& parameter : list_) {
            if (parameter.number == number) {
                return &parameter;
            }
        }
        return nullptr;
    }
    Parameter* locate_in_long_list(EntityNumber number);

    Value& use(Parameter& parameter) {
        parameter.last_use = ++uses_;
        return parameter.value;
    }

    Value& add(EntityNumber number);

    std::int64_t uses_ = 0;
    boost::container::small_vector<Parameter, 4> list_;              // in order of creation
    boost::unordered_flat_map<EntityNumber, std::uint32_t> places_;  // in the list; empty while that is short
};

}  // namespace simrun::engine
