// A base for the commonest blocks: those that take or give back the entity in their operand A.
#pragma once

#include <utility>

#include "engine/graph/block.hpp"
#include "engine/graph/reference.hpp"

namespace simrun::engine {

// `Action` supplies one of
//     void act(run, active, entity)         if it never refuses or holds a transaction, or else
//     Step attempt_at(run, active, entity)
// and also is_usual(active, entity), as for a TunedBlock. A QUEUE then takes 50 instructions, and not 75.
template <class Action, class T>
class EntityBlock : public Block {
public:
    Step attempt(Run& run, Transaction& active) const final {
        T* const entity = entity_.at_hand(run);
        if (entity != nullptr && run.admits_plainly(active) && !entity->is_heeded() &&
            action().is_usual(active, *entity)) [[likely]] {
            return perform(run, active, entity);
        }
        return perform_in_any_case(run, active, entity);
    }

    [[nodiscard]] bool always_passes() const final { return passes(); }

protected:
    explicit EntityBlock(Ref<T> entity) : entity_(std::move(entity)) {}

    [[nodiscard]] const Ref<T>& operand_a() const { return entity_; }

private:
    static constexpr bool passes() {
        return requires {
            &Action::act;
        };
    }
    [[nodiscard]] const Action& action() const { return static_cast<const Action&>(*this); }

    [[gnu::always_inline]] Step perform(Run& run, Transaction& active, T* entity) const {
        if constexpr (passes()) {
            admit(run, active);
            action().act(run, active, entity != nullptr ? *entity : entity_(run));
            return go_on(run, active);
        } else {
            return action().attempt_at(run, active, entity != nullptr ? *entity : entity_(run));
        }
    }
    [[gnu::noinline]] Step perform_in_any_case(Run& run, Transaction& active, T* entity) const {
        return perform(run, active, entity);
    }

    Ref<T> entity_;
};

}  // namespace simrun::engine
