// A transaction: the customer, part or message that moves from block to block.
#pragma once

#include <boost/container/small_vector.hpp>
#include <boost/intrusive/list.hpp>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "engine/kernel/entity.hpp"
#include "engine/kernel/types.hpp"
#include "engine/kernel/value.hpp"

namespace simrun::engine {

// A transaction's own values, by number.
// Each remembers its last use, because the report lists them in that order.
class Parameters {
public:
    struct Parameter {
        EntityNumber number = 0;
        std::int64_t last_use = 0;
        Value value;
    };

    // Where a parameter stands in one transaction's list. Most transactions get theirs in the same order.
    struct Place {
        EntityNumber number = 0;
        std::uint32_t index = 0;
    };

    // Changes some of them as time passes, and so must hear of each use before it happens.
    class Keeper {
    public:
        static constexpr EntityNumber all = 0;

        virtual ~Keeper() = default;
        virtual void before_read(EntityNumber number) = 0;
        virtual void before_write() = 0;
    };

    // Null if it was never written.
    [[gnu::always_inline]] Value* find(EntityNumber number) {
        Parameter* found = locate(number, count_);
        return found != nullptr ? &use(*found) : keeper_ != nullptr ? find_hidden(number) : nullptr;
    }
    // Null unless it stands there.
    [[gnu::always_inline]] Value* find_at(Place place) {
        const bool is_there = place.index < count_ && list_[place.index].number == place.number;
        return is_there ? &use(list_[place.index]) : nullptr;
    }
    // It must have been written.
    Place place_of(EntityNumber number) {
        return {number, static_cast<std::uint32_t>(locate(number, size()) - list_.data())};
    }

    // A missing one starts at 0.
    [[gnu::always_inline]] Value& operator[](EntityNumber number) {
        Parameter* found = locate(number, count_);
        return found != nullptr ? use(*found) : count_ < quick_room_ ? add(number) : add_slowly(number);
    }

    // While they are hidden, the list seems empty to every quick search. So other transactions pay nothing for keepers.
    void hide(Keeper& keeper) {
        hidden_ += std::exchange(count_, 0);
        keeper_ = &keeper;
        quick_room_ = 0;
    }
    void reveal() {
        count_ += std::exchange(hidden_, 0);
        keeper_ = nullptr;
    }
    // For the keeper. It does not count as a use.
    Value* stored(EntityNumber number) {
        Parameter* found = locate(number, size());
        return found != nullptr ? &found->value : nullptr;
    }

    void clear() { count_ = 0; }

    // For SPLIT. In GPSS World a copy's order of use is its parent's, reversed.
    void inherit(const Parameters& parent);

    // Parameters 1 to 3 by number, then the rest, the most recently used first.
    [[nodiscard]] std::vector<Parameter> in_report_order() const;

private:
    static constexpr std::uint32_t short_list = 12;

    [[nodiscard]] std::uint32_t size() const { return count_ + hidden_; }

    [[gnu::always_inline]] Parameter* locate(EntityNumber number, std::uint32_t count) {
        if (count > short_list) [[unlikely]] {
            return locate_in_long_list(number);
        }
        for (Parameter& parameter : std::span(list_.data(), count)) {
            if (parameter.number == number) {
                return &parameter;
            }
        }
        return nullptr;
    }
    Parameter* locate_in_long_list(EntityNumber number);
    Value* find_hidden(EntityNumber number);
    void bring_up_to_date() const;

    Value& use(Parameter& parameter) {
        parameter.last_use = ++uses_;
        return parameter.value;
    }

    [[gnu::always_inline]] Value& add(EntityNumber number) {
        Parameter& added = list_[count_++];
        added.number = number;
        added.value = Value::integer(0);
        return use(added);
    }
    Value& add_slowly(EntityNumber number);

    std::int64_t uses_ = 0;
    // The first so many of the list, in order of creation. The rest are left from earlier transactions, so that
    // TERMINATE has nothing to destroy.
    std::uint32_t count_ = 0;
    std::uint32_t quick_room_ = 0;  // up to this count, one more needs no ado
    std::uint32_t hidden_ = 0;
    Keeper* keeper_ = nullptr;
    boost::container::small_vector<Parameter, 4> list_;
    boost::unordered_flat_map<EntityNumber, std::uint32_t> places_;  // in the list; up to date only while that is long
};

// A transaction is in exactly one of these states, and on at most one chain besides the retry and interrupt chains.
enum class State : std::uint8_t {
    destroyed,
    moving,            // the active transaction, on no chain
    ready,             // on the current events chain
    scheduled,         // on the future events chain
    asleep,            // on retry chains alone
    facility_delay,    // on a facility's delay chain
    facility_pending,  // on a facility's pending chain
    storage_delay,     // on a storage's delay chain
    user_chain,
    match_chain,
    interrupted,  // preempted out of an ADVANCE, with time left
    held,         // would be ready, were it not preempted
    token,        // in a place
    place_delay,  // on the delay chain of a place
};

// Things to do when a transaction next enters a block. They share a byte so that one test skips them all.
enum Mark : std::uint8_t {
    retrying = 1,   // is on retry chains
    choosing = 2,   // is trying the destinations of a TRANSFER BOTH or ALL
    executing = 4,  // is in an EXECUTE, trying the block that it names
    manual = 8,     // is trying a typed block, which has no place in the model
    traced = 16,
};

struct QueueStay {
    Time since = 0;
    EntityNumber queue = 0;  // 0 for none
    Units units = 0;
};

// The destinations that a TRANSFER BOTH or ALL has yet to try.
struct Choices {
    BlockNumber left = 0;
    BlockNumber stride = 0;
};

// What many models' transactions never need. It stays with its transaction for reuse.
struct TransactionDetails {
    Parameters parameters;
    RetryLink* retry_links = nullptr;
    Time time_left = 0;  // while interrupted
    double rank = 0;     // while on a user chain that has an index
    Choices choices;     // while choosing
    boost::container::small_vector<QueueStay, 1> other_stays;
    std::vector<Entity*> preempted_from;
    std::vector<Entity*> groups;
};

struct Transaction : boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::normal_link>> {
    BlockNumber current_block = no_block;
    BlockNumber next_block = no_block;
    Priority priority = 0;
    State state = State::destroyed;
    std::uint8_t marks = 0;
    bool preempted : 1 = false;
    bool excused : 1 = false;    // may get the facility that it waits for, even while that is unavailable
    bool delayed : 1 = false;    // has been refused since it last passed a TRANSFER SIM
    std::uint8_t spare : 5 = 0;  // named, so that a new transaction's flags are set without being read first
    bool arriving = false;       // was made by a GENERATE and has not entered it yet
    union {
        Time due = 0;              // while scheduled
        Entity* holder;            // while on an entity's chain
        Transaction* next_unused;  // while destroyed
    };
    std::unique_ptr<TransactionDetails> optional_details;
    TransactionNumber number = 0;
    TransactionNumber assembly_set = 0;
    Time mark_time = 0;
    QueueStay stay;
    Units demand = 0;  // while on a storage's delay chain
    std::int32_t facilities_owned = 0;

    TransactionDetails& details() {
        if (!optional_details) {
            add_details();
        }
        return *optional_details;
    }
    Parameters& parameters() { return details().parameters; }

    [[nodiscard]] bool has(Mark mark) const { return (marks & mark) != 0; }
    void set(Mark mark) { marks |= mark; }
    void unset(Mark mark) { marks &= ~mark; }

private:
    [[gnu::noinline]] void add_details() { optional_details = std::make_unique<TransactionDetails>(); }
};

static_assert(sizeof(Transaction) <= 96, "a million live transactions should fit in 128 MB, chains included");

struct TransactionList : boost::intrusive::list<Transaction, boost::intrusive::constant_time_size<false>> {
    // Simpler than Boost's own test, which also allows for a list that was never set up, and so costs a second branch
    // at every move.
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
    [[nodiscard]] bool empty() const { return begin() == end(); }
};

}  // namespace simrun::engine
