// What all the things that a transaction can wait on have in common: a name and a retry chain.
#pragma once

#include <boost/intrusive/list.hpp>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "engine/kernel/types.hpp"
#include "engine/kernel/watcher.hpp"

namespace simrun::engine {

class Entity;
struct Transaction;

// One transaction's place on one retry chain. A transaction may be on several.
struct RetryLink : boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::normal_link>> {
    Transaction* transaction = nullptr;
    Entity* entity = nullptr;
    RetryLink* next_of_transaction = nullptr;
};

// Is told of each change to one entity, until it is unlinked or destroyed. It must change nothing in the run.
class Listener : public boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>> {
public:
    virtual ~Listener() = default;

    virtual void hear_change(Time now) = 0;
};
using ListenerList = boost::intrusive::list<Listener, boost::intrusive::constant_time_size<false>>;

struct Identity {
    std::string_view kind;  // "facility"
    EntityNumber number = 0;
    std::string name;  // the name that it was created under, or else its number
};

class Entity {
public:
    explicit Entity(Identity identity) : identity_(std::move(identity)) {}
    Entity(const Entity&) = delete;
    Entity& operator=(const Entity&) = delete;

    [[nodiscard]] EntityNumber number() const { return identity_.number; }
    [[nodiscard]] const std::string& name() const { return identity_.name; }
    // "facility BARBER"
    [[nodiscard]] std::string describe() const { return std::string(identity_.kind) + " " + identity_.name; }
    // False if nobody needs to hear of its next change.
    [[nodiscard]] bool is_heeded() const { return heeded_by_ != 0; }
    [[nodiscard]] Count retry_count() const { return static_cast<Count>(retry_chain_.size()); }

    void add_listener(Listener& listener) {
        listeners_.push_back(listener);
        heeded_by_ |= listeners;
    }
    void tell_listeners(Time now) {
        for (Listener& listener : listeners_) {
            listener.hear_change(now);
        }
    }

private:
    friend class RetryChains;

    // Sleepers are left out once all on the chain have been woken.
    enum HeededBy : std::uint16_t { sleepers = 1, listeners = 2 };

    Identity identity_;
    // Transactions refused by a condition that read this entity, first come first.
    boost::intrusive::list<RetryLink> retry_chain_;
    WatcherList watchers_;
    ListenerList listeners_;
    std::uint64_t last_joined_ = 0;
    std::uint16_t heeded_by_ = 0;
};

}  // namespace simrun::engine
