// How a refused transaction costs nothing while it waits: it sleeps on the entities that its condition read,
// and only a change to one of them wakes it.
#pragma once

#include <algorithm>
#include <boost/container/deque.hpp>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/kernel/entity.hpp"
#include "engine/kernel/transaction.hpp"

namespace simrun::engine {

// A woken transaction stays on its chains until it enters a block, so one that fails again keeps its places.
class RetryChains {
public:
    // While it lives, reads are recorded. A condition may draw, so it can never be evaluated again to learn them.
    class Recording {
    public:
        // The destinations of one TRANSFER BOTH or ALL add up to one condition.
        Recording(RetryChains& chains, const Transaction& transaction) : chains_(chains) {
            if (!transaction.has(choosing)) {
                chains.forget_reads();
            }
            chains.recording_ = true;
        }
        explicit Recording(RetryChains& chains) : chains_(chains) {
            chains.forget_reads();
            chains.recording_ = true;
        }
        Recording(const Recording&) = delete;
        Recording& operator=(const Recording&) = delete;
        ~Recording() { chains_.recording_ = false; }

    private:
        RetryChains& chains_;
    };

    void read(Entity& entity) {
        if (recording_) [[unlikely]] {
            depend_on(entity);
        }
    }
    void depend_on(Entity& entity);
    void forget_reads() { reads_.clear(); }
    [[nodiscard]] bool is_recording() const { return recording_; }
    [[nodiscard]] bool has_reads() const { return !reads_.empty(); }
    [[nodiscard]] const std::vector<Entity*>& reads() const { return reads_; }
    [[nodiscard]] bool has_read(const Entity& entity) const { return std::ranges::count(reads_, &entity) > 0; }
    // Null unless just one entity was read.
    [[nodiscard]] const Entity* only_read() const { return reads_.size() == 1 ? reads_.front() : nullptr; }

    // Puts the transaction on the chain of each entity read, unless it is there already.
    void join(Transaction& transaction) {
        const RetryLink* link = transaction.details().retry_links;
        if (reads_.size() == 1 && link != nullptr && link->entity == reads_.front()) {
            link->entity->heeded_by_ |= Entity::sleepers;
        } else {
            join_all(transaction);
        }
    }

    void leave(Transaction& transaction);
    // From now on the watcher is woken by each entity read, except that one, and by no other. Returns whether that one
    // was read.
    bool watch(Watcher& watcher, const Entity& except);

    [[nodiscard]] static bool has_sleepers(const Entity& entity) { return (entity.heeded_by_ & Entity::sleepers) != 0; }
    [[nodiscard]] static const auto& chain_of(const Entity& entity) { return entity.retry_chain_; }
    [[nodiscard]] static bool is_on_chain_of(const Entity& entity, const Transaction& sleeper);

    // Hands each sleeper on the entity's chain to `wake`, in chain order.
    template <class Wake>
    static void wake_sleepers(Entity& entity, Wake wake) {
        entity.heeded_by_ &= ~Entity::sleepers;
        for (const WatcherLink& link : entity.watchers_) {
            link.watcher->wake();
        }
        for (const RetryLink& link : entity.retry_chain_) {
            if (link.transaction->state == State::asleep) {
                wake(*link.transaction);
            }
        }
    }

    // Empties every chain.
    void clear();

private:
    void join_all(Transaction& transaction);

    bool recording_ = false;
    std::vector<Entity*> reads_;
    std::uint64_t joins_ = 0;
    RetryLink* unused_ = nullptr;
    boost::container::deque<RetryLink> links_;
};

}  // namespace simrun::engine
