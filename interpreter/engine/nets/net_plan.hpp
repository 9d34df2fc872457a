// The structure of a model's E-network and events, as its statements declare it. Every list is in text order.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "engine/graph/reference.hpp"
#include "source/span.hpp"

namespace simrun::engine {

// A name, and where it is written.
struct WrittenName {
    NameId name = no_name;
    Span span;
};

struct NetPlan {
    struct Place {
        WrittenName label;
        IntegerOperand capacity;
        bool last_in_first_out = false;
        Operand key;
        IntegerOperand tokens;
        Span capacity_span;  // empty if it is omitted
    };
    // Which of its inputs must have a token, or which of its outputs must have room, for a transition to start.
    enum class Needs { all, any, first, chosen };

    // A transition, or else a TAKE block, which has no name and no kind.
    struct Reader {
        WrittenName label;
        char kind = 0;  // its letter, for reports and diagrams
        std::vector<WrittenName> inputs;
        std::vector<WrittenName> outputs;
        std::shared_ptr<const nets::Rule> rule;
        Needs needs_tokens = Needs::all;
        Needs needs_room = Needs::all;
        Span delay_span = {};        // empty if it is omitted
        std::string_view verb = {};  // of a block: messages show it in place of a name

        [[nodiscard]] bool is_transition() const { return kind != 0; }
    };
    struct Event {
        WrittenName label;
        Operand service;
        Operand first_time;
        Operand check;
    };
    struct Gauge {
        WrittenName label;
        Operand value;
    };

    std::vector<Place> places;
    std::vector<Reader> readers;
    std::vector<Event> events;
    std::vector<Gauge> gauges;  // WATCH
    std::vector<WrittenName> operator_inputs;
    // The names that PUT and NewToken write to. no_name, or a name that is not a place, could lead to any place.
    std::vector<NameId> fed;

    [[nodiscard]] bool has_net() const { return !places.empty() || !events.empty(); }
    [[nodiscard]] bool has_frames() const { return !gauges.empty() || !operator_inputs.empty(); }
};

}  // namespace simrun::engine
