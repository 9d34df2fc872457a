#include "engine/kernel/retry_chains.hpp"

#include <utility>

namespace simrun::engine {

void RetryChains::depend_on(Entity& entity) {
    if (reads_.empty() || reads_.back() != &entity) {
        reads_.push_back(&entity);
    }
}

void RetryChains::join_all(Transaction& transaction) {
    RetryLink*& links = transaction.details().retry_links;
    const std::uint64_t this_join = ++joins_;
    for (const RetryLink* link = links; link != nullptr; link = link->next_of_transaction) {
        link->entity->last_joined_ = this_join;
    }
    for (Entity* entity : reads_) {
        entity->heeded_by_ |= Entity::sleepers;
        if (std::exchange(entity->last_joined_, this_join) == this_join) {
            continue;
        }
        RetryLink& link =
            unused_ != nullptr ? *std::exchange(unused_, unused_->next_of_transaction) : links_.emplace_back();
        link.transaction = &transaction;
        link.entity = entity;
        link.next_of_transaction = std::exchange(links, &link);
        entity->retry_chain_.push_back(link);
    }
    transaction.set(retrying);
}

void RetryChains::leave(Transaction& transaction) {
    if (!transaction.has(retrying)) {
        return;
    }
    for (RetryLink*& links = transaction.details().retry_links; links != nullptr;) {
        RetryLink& link = *std::exchange(links, links->next_of_transaction);
        auto& chain = std::exchange(link.entity, nullptr)->retry_chain_;
        chain.erase(chain.iterator_to(link));
        link.next_of_transaction = std::exchange(unused_, &link);
    }
    transaction.unset(retrying);
}

bool RetryChains::is_on_chain_of(const Entity& entity, const Transaction& sleeper) {
    const RetryLink* link = sleeper.optional_details->retry_links;
    while (link != nullptr && link->entity != &entity) {
        link = link->next_of_transaction;
    }
    return link != nullptr;
}

bool RetryChains::watch(Watcher& watcher, const Entity& except) {
    watcher.links.clear();
    watcher.links.reserve(reads_.size());  // a link must not move
    const std::uint64_t this_join = ++joins_;
    for (Entity* entity : reads_) {
        if (std::exchange(entity->last_joined_, this_join) != this_join && entity != &except) {
            WatcherLink& link = watcher.links.emplace_back();
            link.watcher = &watcher;
            entity->watchers_.push_back(link);
            entity->heeded_by_ |= Entity::sleepers;
        }
    }
    return except.last_joined_ == this_join;
}

void RetryChains::clear() {
    for (const RetryLink& link : links_) {
        if (link.entity != nullptr) {
            link.entity->retry_chain_.clear();
        }
    }
    links_.clear();
    unused_ = nullptr;
}

}  // namespace simrun::engine
