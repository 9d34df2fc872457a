#include "engine/kernel/transaction.hpp"

#include <algorithm>
#include <utility>

namespace simrun::engine {

Parameters::Parameter* Parameters::locate_in_long_list(EntityNumber number) {
    const auto found = places_.find(number);
    return found == places_.end() ? nullptr : &list_[found->second];
}

Value& Parameters::add_to_long_list(EntityNumber number) {
    list_.emplace_back(number);
    if (list_.size() > short_list) {
        for (auto place = static_cast<std::uint32_t>(places_.size()); place < list_.size(); ++place) {
            places_.emplace(list_[place].number, place);
        }
    }
    return use(list_.back());
}

void Parameters::inherit(const Parameters& parent) {
    uses_ = parent.uses_;
    list_ = parent.list_;
    if (!places_.empty() || !parent.places_.empty()) {
        places_ = parent.places_;
    }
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

}  // namespace simrun::engine
