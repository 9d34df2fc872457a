#include "kernel/parameters.hpp"

#include <utility>

namespace simrun {

Value& Parameters::add(EntityNumber number) {
    return use(*list_.insert(place_of(number), Parameter{number, 0, Value::integer(0)}));
}

void Parameters::inherit(const Parameters& parent) {
    *this = parent;
    for (Parameter& parameter : list_) {
        parameter.last_use = -parameter.last_use;
    }
}

std::vector<Parameters::Parameter> Parameters::in_report_order() const {
    std::vector<Parameter> ordered(list_.begin(), list_.end());
    const auto rank = [](const Parameter& parameter) {
        return std::pair(std::min(parameter.number, 4), -parameter.last_use);
    };
    std::sort(ordered.begin(), ordered.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return ordered;
}

}  // namespace simrun
