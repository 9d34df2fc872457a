#include "engine/entities/names.hpp"

#include <algorithm>

namespace simrun::engine {

void Names::declare(const std::vector<DeclaredName>& declared, std::size_t listed) {
    declared_ = &declared;
    first_newest_ = listed_;
    listed_ = std::max(listed_, listed);
    while (names_.size() < declared.size()) {
        const BlockNumber block = declared[names_.size()].labelled_block;
        names_.emplace_back();
        if (block != no_block) {
            set(names_.back(), Value::integer(block), Source::label);
        }
    }
}

void Names::unlist_newest() {
    for (std::size_t name = first_newest_; name < listed_; ++name) {
        names_[name].unlisted = true;
    }
}

EntityNumber Names::take_system_number() {
    numbered_.push_back(no_name);
    return first_system_number + static_cast<EntityNumber>(numbered_.size()) - 1;
}

const Value& Names::assign_system_number(NameId name) {
    if (frozen) {
        return number_of_nothing_;
    }
    set(names_[name], Value::integer(take_system_number()), Source::system);
    numbered_.back() = name;
    return names_[name].value;
}

std::string Names::name_numbered(EntityNumber number) const {
    const auto index = static_cast<std::size_t>(number - first_system_number);
    return index < numbered_.size() && numbered_[index] != no_name ? text(numbered_[index]) : std::string();
}

std::string Names::name_or_number(EntityNumber number) const {
    const std::string name = name_numbered(number);
    return name.empty() ? std::to_string(number) : name;
}

}  // namespace simrun::engine
