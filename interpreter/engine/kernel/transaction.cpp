#include "engine/kernel/transaction.hpp"

#include <algorithm>
#include <utility>

namespace simrun::engine {

Parameters::Parameter* Parameters::locate_in_long_list(EntityNumber number) {
    const auto found = places_.find(number);
    return found == places_.end() ? nullptr : &list_[found->second];
}

Value* Parameters::find_hidden(EntityNumber number) {
    keeper_->before_read(number);
    Parameter* found = locate(number, hidden_);
    return found != nullptr ? &use(*found) : nullptr;
}

void Parameters::bring_up_to_date() const {
    if (keeper_ != nullptr) {
        keeper_->before_read(Keeper::all);
    }
}

Value& Parameters::add_slowly(EntityNumber number) {
    if (Keeper* keeper = keeper_) {
        keeper->before_write();
        reveal();
        Value& value = (*this)[number];
        hide(*keeper);
        return value;
    }
    if (count_ == list_.size()) {
        list_.emplace_back();
    }
    quick_room_ = std::min(static_cast<std::uint32_t>(list_.size()), short_list);
    if (count_ == short_list) {
        places_.clear();
        for (std::uint32_t place = 0; place < count_; ++place) {
            places_.emplace(list_[place].number, place);
        }
    }
    if (count_ >= short_list) {
        places_.emplace(number, count_);
    }
    return add(number);
}

void Parameters::inherit(const Parameters& parent) {
    parent.bring_up_to_date();
    uses_ = parent.uses_;
    count_ = parent.size();
    quick_room_ = 0;
    list_.assign(parent.list_.begin(), parent.list_.begin() + count_);
    if (count_ > short_list) {
        places_ = parent.places_;
    }
    for (Parameter& parameter : list_) {
        parameter.last_use = -parameter.last_use;
    }
}

std::vector<Parameters::Parameter> Parameters::in_report_order() const {
    bring_up_to_date();
    std::vector<Parameter> ordered(list_.begin(), list_.begin() + size());
    const auto rank = [](const Parameter& parameter) {
        return std::pair(std::min(parameter.number, 4), -parameter.last_use);
    };
    std::sort(ordered.begin(), ordered.end(), [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
    return ordered;
}

}  // namespace simrun::engine
