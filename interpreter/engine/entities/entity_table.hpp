// All the entities of a run. An entity is found by its kind and number, never by its name.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/entities/block_state.hpp"
#include "engine/entities/facility.hpp"
#include "engine/entities/formula.hpp"
#include "engine/entities/group.hpp"
#include "engine/entities/queue.hpp"
#include "engine/entities/storage.hpp"
#include "engine/entities/stored.hpp"
#include "engine/entities/table.hpp"
#include "engine/entities/user_chain.hpp"
#include "engine/kernel/number_map.hpp"
#include "engine/nets/net_parts.hpp"

namespace simrun::engine {

// A kind that must be defined by a command. The others are created when they are first used.
template <class T>
concept Defined = requires {
    T::defined_by;
};

class EntityTable {
public:
    // While true, nothing is created: an empty placeholder is used for an entity that does not exist.
    bool frozen = false;
    Count limit = 0;  // on the number of entities
    // The entities for which a placeholder was used: the kind of each, and its name or number.
    std::set<std::pair<std::string_view, std::string>> missing;
    // Its listeners are told of each new entity, though not of the time.
    Entity roster{{"the", 0, "roster"}};

    template <class T>
    [[nodiscard]] T* find(EntityNumber number) const {
        return std::get<NumberMap<T>>(kinds_).find(number);
    }

    // The same, unless the number is unusually high.
    template <class T>
    [[nodiscard, gnu::always_inline]] T* find_low(EntityNumber number) const {
        return std::get<NumberMap<T>>(kinds_).find_low(number);
    }

    // Finds it or makes it. `name` may be empty.
    template <class T>
    T& obtain(EntityNumber number, std::string_view name = {}) {
        T* found = find<T>(number);
        return found != nullptr ? *found : create<T>(number, name);
    }

    // In order of creation.
    template <class T>
    [[nodiscard]] const NumberMap<T>& all() const {
        return std::get<NumberMap<T>>(kinds_);
    }

    template <class T>
    [[nodiscard]] std::vector<const T*> by_number() const {
        std::vector<const T*> all;
        for (const auto& entity : std::get<NumberMap<T>>(kinds_)) {
            all.push_back(entity.get());
        }
        std::sort(all.begin(), all.end(), [](const T* a, const T* b) { return a->number() < b->number(); });
        return all;
    }

    // Calls `visit` with each entity, as its own type.
    template <class Visitor>
    void for_each(Visitor visit) {
        const auto visit_kind = [&](auto& kind) {
            for (const auto& entity : kind) {
                visit(*entity);
            }
        };
        std::apply([&](auto&... kinds) { (visit_kind(kinds), ...); }, kinds_);
    }

    // The entities that are made during a trial are kept apart, where only obtain() finds them.
    void begin_trial() { on_trial_ = true; }
    void end_trial(bool keeps_entities);

private:
    template <class T>
    [[gnu::noinline]] T& create(EntityNumber number, std::string_view name) {
        if (frozen) {
            missing.emplace(T::kind, name.empty() ? std::to_string(number) : std::string(name));
            NumberMap<T>& placeholders = std::get<NumberMap<T>>(placeholders_);
            return placeholders.find(0) != nullptr ? *placeholders.find(0)
                                                   : placeholders.add(0, std::make_unique<T>(Identity{T::kind, 0, {}}));
        }
        if (on_trial_) {
            std::unique_ptr<T>& made = std::get<Provisional<T>>(provisional_)[number];
            if (!made) {
                made = std::make_unique<T>(identify(T::kind, number, name));
            }
            return *made;
        }
        T& made = std::get<NumberMap<T>>(kinds_).add(number, std::make_unique<T>(identify(T::kind, number, name)));
        roster.tell_listeners(0);
        return made;
    }

    Identity identify(std::string_view kind, EntityNumber number, std::string_view name);

    template <class T>
    using Provisional = std::map<EntityNumber, std::unique_ptr<T>>;

    template <template <class> class Map>
    using ByKind = std::tuple<Map<Facility>, Map<Storage>, Map<Queue>, Map<Table>, Map<UserChain>,
                              Map<TransactionGroup>, Map<NumericGroup>, Map<Savevalue>, Map<LogicSwitch>, Map<Matrix>,
                              Map<Variable>, Map<BooleanVariable>, Map<Function>, Map<BlockEntity>, Map<nets::Place>,
                              Map<nets::Transition>, Map<nets::Event>>;

    ByKind<NumberMap> kinds_;
    ByKind<NumberMap> placeholders_;
    ByKind<Provisional> provisional_;
    bool on_trial_ = false;
    Count count_ = 0;
};

}  // namespace simrun::engine
