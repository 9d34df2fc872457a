#include "engine/entities/entity_table.hpp"

namespace simrun::engine {

Identity EntityTable::identify(std::string_view kind, EntityNumber number, std::string_view name) {
    // About 2 GB. A model that computes its entity numbers wrongly could otherwise fill the memory.
    if (++count_ > limit) {
        throw RunError(fmt::format("a run cannot have more than {} entities", limit),
                       fmt::format("this limit is fixed; check how the number of this {} is computed", kind),
                       Code::fixed_limit);
    }
    return {kind, number, name.empty() ? std::to_string(number) : std::string(name)};
}

void EntityTable::end_trial(bool keeps_entities) {
    const auto settle = [&]<class T>(Provisional<T>& made) {
        for (auto& [number, entity] : made) {
            if (keeps_entities) {
                std::get<NumberMap<T>>(kinds_).add(number, std::move(entity));
            } else {
                --count_;
            }
        }
        made.clear();
    };
    std::apply([&](auto&... kinds) { (settle(kinds), ...); }, provisional_);
    on_trial_ = false;
}

}  // namespace simrun::engine
