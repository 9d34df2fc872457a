#include "engine/graph/symbols.hpp"

namespace simrun::engine {

NameId Symbols::intern(const std::string& text) {
    const auto [place, added] = ids_.try_emplace(text, static_cast<NameId>(names_.size()));
    if (added) {
        names_.push_back({text});
    }
    return place->second;
}

NameId Symbols::find(const std::string& text) const {
    const auto found = ids_.find(text);
    return found == ids_.end() ? no_name : found->second;
}

void Symbols::forget_names_from(std::size_t count) {
    for (; names_.size() > count; names_.pop_back()) {
        ids_.erase(names_.back().text);
        procedures_.erase(static_cast<NameId>(names_.size() - 1));
    }
}

const Symbols::Heading* Symbols::procedure(NameId name) const {
    const auto found = procedures_.find(name);
    return found == procedures_.end() ? nullptr : &found->second;
}

Slot Symbols::slot(std::string_view kind, std::int64_t key) {
    if (slots_closed_ && !slots_.contains({kind, key})) {
        return 0;
    }
    return slots_.try_emplace({kind, key}, static_cast<Slot>(slot_count())).first->second;
}

}  // namespace simrun::engine
