#include "engine/entities/queue.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace simrun::engine {

// Makes the transaction's stay in this queue its first one, if it is among the others.
bool Queue::bring_stay_forward(Transaction& transaction) const {
    if (!transaction.optional_details) {
        return false;
    }
    for (QueueStay& other : transaction.details().other_stays) {
        if (other.queue == number()) {
            std::swap(other, transaction.stay);
            return true;
        }
    }
    return false;
}

// Joining the same queue again restarts the wait.
void Queue::join_while_in_a_queue(Time now, Transaction& transaction, Units units) const {
    Count held = 0;
    if (transaction.stay.queue == number() || bring_stay_forward(transaction)) {
        held = transaction.stay.units;
    } else {
        transaction.details().other_stays.push_back(transaction.stay);
    }
    transaction.stay = {now, number(),
                        static_cast<Units>(std::min<Count>(held + units, std::numeric_limits<Units>::max()))};
}

void Queue::tabulate(EventChains& chains, Time wait, Units units) {
    for (Table* table : tables_) {
        table->record(wait, units);
        chains.changed(*table);
    }
}

void Queue::feed(Table& table, Queue* queue) {
    if (Queue* former = std::exchange(table.queue, queue)) {
        std::erase(former->tables_, &table);
    }
    if (queue != nullptr) {
        queue->tables_.push_back(&table);
    }
}

void Queue::fail_to_depart(Units units) const {
    throw RunError(fmt::format("{} holds {}, so {} cannot depart", describe(), occupancy_.content(), units),
                   "every DEPART needs an earlier QUEUE of the same name");
}

}  // namespace simrun::engine
