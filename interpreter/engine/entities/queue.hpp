// A queue: only a statistic. It counts those between QUEUE and DEPART, and holds and orders nothing.
#pragma once

#include <string_view>
#include <vector>

#include "engine/entities/occupancy.hpp"
#include "engine/entities/table.hpp"
#include "engine/kernel/entity.hpp"
#include "engine/kernel/event_chains.hpp"

namespace simrun::engine {

class Queue : public Entity {
public:
    static constexpr std::string_view kind = "queue";
    using Entity::Entity;

    [[gnu::always_inline]] void join(EventChains& chains, Transaction& transaction, Units units) {
        occupancy_.enter(units, chains.now());
        if (transaction.stay.queue != 0) [[unlikely]] {
            join_while_in_a_queue(chains.now(), transaction, units);
        } else {
            transaction.stay = {chains.now(), number(), units};
        }
        chains.changed(*this);
    }

    // A transaction that never joined lowers the content, but has no wait to record.
    [[gnu::always_inline]] void depart(EventChains& chains, Transaction& transaction, Units units) {
        if (units > occupancy_.content()) {
            fail_to_depart(units);
        }
        occupancy_.leave(units, chains.now());
        if (transaction.stay.queue == number() || bring_stay_forward(transaction)) {
            const Time wait = chains.now() - transaction.stay.since;
            zero_entries_ += wait > 0 ? 0 : units;
            if (!tables_.empty()) {
                tabulate(chains, wait, units);
            }
            shorten_stay(transaction, units);
        }
        chains.changed(*this);
    }

    // A table is fed by one queue at most.
    static void feed(Table& table, Queue* queue);

    [[nodiscard]] bool has_tables() const { return !tables_.empty(); }
    [[nodiscard]] const Occupancy& occupancy() const { return occupancy_; }
    [[nodiscard]] Count zero_entries() const { return zero_entries_; }
    [[nodiscard]] double average_nonzero_time(Time now) const {
        return ratio(occupancy_.area(now), static_cast<double>(occupancy_.entries() - zero_entries_));
    }

    void reset(Time now) {
        occupancy_.reset(now);
        zero_entries_ = 0;
    }
    void clear() {
        occupancy_ = {};
        zero_entries_ = 0;
    }

private:
    // Invariant: a transaction has other stays only while it has a first one.
    static void shorten_stay(Transaction& transaction, Units units) {
        transaction.stay.units -= units;
        if (transaction.stay.units > 0) {
            return;
        }
        transaction.stay.queue = 0;
        if (transaction.optional_details && !transaction.details().other_stays.empty()) {
            transaction.stay = transaction.details().other_stays.back();
            transaction.details().other_stays.pop_back();
        }
    }

    bool bring_stay_forward(Transaction& transaction) const;
    void join_while_in_a_queue(Time now, Transaction& transaction, Units units) const;
    void tabulate(EventChains& chains, Time wait, Units units);
    [[noreturn]] void fail_to_depart(Units units) const;

    Occupancy occupancy_;
    Count zero_entries_ = 0;
    std::vector<Table*> tables_;
};

}  // namespace simrun::engine
