// The state and statistics of an E-network's places and transitions, and of events.
#pragma once

#include <boost/container/small_vector.hpp>
#include <limits>
#include <map>
#include <memory>
#include <vector>

#include "engine/entities/occupancy.hpp"
#include "engine/graph/operand.hpp"
#include "engine/kernel/entity.hpp"
#include "engine/kernel/priority_chain.hpp"

namespace simrun::engine::nets {

class Place;
class Transition;
class Sharing;

// The way from a transition to one of its outputs.
struct Arc {
    Place* place = nullptr;
    Transition* transition = nullptr;
    bool booked = false;
    bool blocked = false;  // is among the place's blocked writers
};

// Invariant: a claimed token is the front, whatever arrives later, and still counts as content.
class Place : public Entity {
public:
    static constexpr std::string_view kind = "place";
    static constexpr std::string_view defined_by = "PLACE";
    static constexpr Count unlimited = std::numeric_limits<Count>::max();
    using Entity::Entity;

    Count capacity = 1;
    bool last_in_first_out = false;
    const Operand* key = nullptr;  // if there is one, the token with the lowest comes first
    Transition* reader = nullptr;
    // If several implementations read it. `reader` is then the one that is chosen, and null while none is.
    std::shared_ptr<Sharing> sharing;

    Count booked = 0;
    Transaction* claimed = nullptr;
    Occupancy occupancy;
    PriorityChain delayed;              // refused by PUT
    std::vector<Arc*> blocked_writers;  // found it full, and are woken when it has room

    [[nodiscard]] bool is_read() const { return reader != nullptr || sharing != nullptr; }
    [[nodiscard]] bool empty() const { return occupancy.content() == 0; }
    [[nodiscard]] Count room() const { return capacity - occupancy.content() - booked; }

    // It must not be empty.
    Transaction& front() {
        return claimed != nullptr ? *claimed : key != nullptr ? *sorted_.begin()->second : queued_.front();
    }

    void add(Run& run, Transaction& token, Time now) {
        if (key != nullptr) {
            add_sorted(run, token);
        } else if (last_in_first_out) {
            queued_.push_front(token);
        } else {
            queued_.push_back(token);
        }
        token.state = State::token;
        token.holder = this;
        occupancy.enter(1, now);
    }

    // A run that had an error at the start of a firing may be continued, and then claims again.
    void claim() {
        if (claimed != nullptr) {
            return;
        }
        claimed = &front();
        if (key != nullptr) {
            sorted_.erase(sorted_.begin());
        } else {
            queued_.pop_front();
        }
    }

    Transaction& remove_claimed(Time now) {
        occupancy.leave(1, now);
        return *std::exchange(claimed, nullptr);
    }

    void reset(Time now) { occupancy.reset(now); }
    void clear();

private:
    void add_sorted(Run& run, Transaction& token);

    TransactionList queued_;
    std::multimap<double, Transaction*> sorted_;
};

// What a kind of transition does. It is const and shared, like a block.
class Rule {
public:
    virtual ~Rule() = default;

    // Does one thing if it can: a start, a choice, a signal or a TAKE. Otherwise it arranges to be made ready again.
    virtual bool act(Run& run, Transition& transition) const = 0;
    // The delay of a firing is over.
    virtual void finish(Run& /*run*/, Transition& /*transition*/) const {}
};

// The reader of a place. A TAKE block has one too, which is not an entity of the model.
class Transition : public Entity, public Watcher {
public:
    static constexpr std::string_view kind = "transition";
    static constexpr std::string_view defined_by = "TRANSITION";
    using Entity::Entity;

    const Rule* rule = nullptr;
    boost::container::small_vector<Place*, 2> inputs;
    boost::container::small_vector<Arc, 1> outputs;

    Place* source = nullptr;  // the input whose token will move
    Arc* choice = nullptr;    // the output that an X has chosen
    Count firing = 0;         // the serial number of its end on the agenda; 0 while idle
    Time due = 0;
    Occupancy occupancy;
    Count fired = 0;
    Count interrupted = 0;

    [[nodiscard]] bool is_busy() const { return firing != 0; }
    [[nodiscard]] bool has_token() const {
        for (const Place* input : inputs) {
            if (!input->empty()) {
                return true;
            }
        }
        return false;
    }
    // A claimed token's own room counts as reserved for it.
    [[nodiscard]] bool has_room_in(const Arc& output) const {
        return output.place->room() > 0 || (output.place->reader == this && !output.place->empty());
    }

    void reset(Time now) {
        occupancy.reset(now);
        fired = interrupted = 0;
    }
    void clear();
};

class Event : public Entity, public Watcher {
public:
    static constexpr std::string_view kind = "event";
    static constexpr std::string_view defined_by = "EVENT";
    using Entity::Entity;

    Count scheduled = 0;
    Count runs = 0;
    Count cancelled = 0;
    Count pending = 0;
    bool check_held = false;  // when it was last evaluated

    void reset(Time /*now*/) {
        scheduled = pending;
        runs = cancelled = 0;
    }
    void clear();
};

}  // namespace simrun::engine::nets
