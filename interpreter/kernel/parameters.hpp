// A transaction's own values, by number.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <vector>

#include "kernel/types.hpp"
#include "kernel/value.hpp"

namespace simrun {

// Invariant: sorted by number. Each remembers its last use, because the report lists them in that order.
class Parameters {
public:
    struct Parameter {
        EntityNumber number;
        std::int64_t last_use;
        Value value;
    };

    // Null if it was never written.
    Value* find(EntityNumber number) {
        const auto place = place_of(number);
        return place != list_.end() && place->number == number ? &use(*place) : nullptr;
    }

    // A missing one starts at 0.
    Value& operator[](EntityNumber number) {
        Value* value = find(number);
        return value != nullptr ? *value : add(number);
    }

    void clear() { list_.clear(); }

    // For SPLIT. In GPSS World a copy's order of use is its parent's, reversed.
    void inherit(const Parameters& parent);

    // Parameters 1 to 3 by number, then the rest, the most recently used first.
    [[nodiscard]] std::vector<Parameter> in_report_order() const;

private:
    using List = boost::container::small_vector<Parameter, 4>;

    List::iterator place_of(EntityNumber number) {
        const auto before = [number](const Parameter& parameter) { return parameter.number < number; };
        constexpr std::size_t short_list = 8;
        if (list_.size() > short_list) {
            return std::partition_point(list_.begin(), list_.end(), before);
        }
        auto place = list_.begin();
        while (place != list_.end() && before(*place)) {
            ++place;
        }
        return place;
    }

    Value& use(Parameter& parameter) {
        parameter.last_use = ++uses_;
        return parameter.value;
    }

    Value& add(EntityNumber number);

    std::int64_t uses_ = 0;
    List list_;
};

}  // namespace simrun
