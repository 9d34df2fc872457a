#include "engine/kernel/transaction.hpp"

#include <algorithm>
#include <utility>

namespace simrun::engine {

Parameters::Parameter* Parameters::locate_in_long_list(EntityNumber number) {
    const auto found = places_.find(number);
    return found == places_.end() ? nullptr : &list_[found->second];
}

void Parameters::make_room_for(EntityNumber number) {
    if (count_ == list_.size()) {
        list_.emplace_back();
    }
    if (count_ == short_list) {
        places_.clear();
        for (std::uint32_t place = 0; place < count_; ++place) {
            places_.emplace(list_[place].number, place);
        }
    }
    if (count_ >= short_list) {
        places_.emplace(number, count_);
    }
}

void Parameters::inherit(const Parameters& parent) {
    uses_ = parent.uses_;
    count_ = parent.count_;
    list_.assign(parent.list_.begin(), parent.list_.begin() + count_);
    if (count_ > short_list) {
        places_ = parent.places_;
    }
    for (Parameter& parameter : list_) {
        parameter.last_use = -parameter.last_use;
    }
}

std::vector<Parameters::Parameter> Parameters::in_report_order() const {
    std::vector<Parameter> ordered(list_.begin(), list_.begin() + count_);
    const auto rank = [](const Parameter& parameter) {
        return std::pair(std::min(parameter.number, 4), -parameter.last_use);
    };
    std::sort(ordered.begin(), ordered.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return ordered;
}

}  // namespace simrun::engine
