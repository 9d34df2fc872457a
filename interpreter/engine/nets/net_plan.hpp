// The structure of a model's E-network and events, as its statements declare it. Every list is in text order.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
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

    // Of an instance with several implementations: the number of the one that may take a token.
    struct Choice {
        std::string instance;
        Span span;
        ExpressionPtr value = {};
        std::vector<std::string> implementations = {};
    };
    struct Way {
        std::shared_ptr<const Choice> choice;
        Count number = 0;

        bool operator==(const Way& other) const = default;
    };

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
        std::vector<Way> ways = {};  // the implementations that it is part of, the outermost first

        [[nodiscard]] bool is_transition() const { return kind != 0; }
        // The choice that decides between the two, if they are in different implementations of one instance.
        [[nodiscard]] const Choice* choice_against(const Reader& other) const {
            const auto [own, others] = std::ranges::mismatch(ways, other.ways);
            const bool both_go_on = own != ways.end() && others != other.ways.end();
            return both_go_on && own->choice == others->choice ? own->choice.get() : nullptr;
        }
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
    std::vector<std::shared_ptr<const Choice>> choices;
    std::vector<Event> events;
    std::vector<Gauge> gauges;  // WATCH
    std::vector<WrittenName> operator_inputs;
    // The names that PUT and NewToken write to. no_name, or a name that is not a place, could lead to any place.
    std::vector<NameId> fed;

    [[nodiscard]] bool has_net() const { return !places.empty() || !events.empty(); }
    [[nodiscard]] bool has_frames() const { return !gauges.empty() || !operator_inputs.empty(); }
};

}  // namespace simrun::engine
