// TRANSITION: when each of the six kinds can start, and where its tokens go at the end.
#include <algorithm>

#include "engine/entities/movement.hpp"
#include "engine/nets/tokens.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

using nets::Arc;
using nets::Place;
using nets::Transition;

// What all kinds share: a start that claims tokens and reserves room, a delay, and an end that moves the tokens.
class Firing : public nets::Rule {
public:
    explicit Firing(Operands& operands)
        : delay_(operands.quantity('C')), resolution_(operands.quantity('D')), transformation_(operands.action('E')) {}

    // Only F fills more than one output, and only J claims more than one token.
    [[gnu::flatten]] void finish(Run& run, Transition& transition) const final {
        run.active = transition.source->claimed;
        if (transformation_.is_given()) {
            static_cast<void>(transformation_.value(run));
        }
        Transaction& token = transition.source->remove_claimed(run.now());
        run.note({NetMove::Kind::end, transition, &token});
        for (Place* input : transition.inputs) {
            if (input->claimed != nullptr) {
                discard(run, transition, input->remove_claimed(run.now()));
            }
        }
        bool placed = false;
        for (Arc& output : transition.outputs) {
            if (transition.choice == nullptr || transition.choice == &output) {
                unbook(output);
                nets::deposit(run, *output.place, std::exchange(placed, true) ? copy_of(run, token) : token);
            }
        }
        if (!placed) {
            discard(run, transition, token);
        }
        ++transition.fired;
        become_idle(run, transition);
        offer_inputs(run, transition);
    }

protected:
    [[nodiscard]] bool resolves() const { return resolution_.is_given(); }

    // 0 means "not yet": the transition then sleeps until that may have changed.
    [[gnu::noinline]] Count resolve(Run& run, Transition& transition, Transaction* token) const {
        if (transition.asleep) {
            return 0;
        }
        run.active = token;
        const auto resolution = [this](Run& in) {
            return static_cast<double>(truncated(held_whole_part(in.kinks, resolution_.number(in))));
        };
        double result = nets::noting_reads(run, [&] { return resolution(run); });
        if (result == 0) {
            result = nets::watch_condition(run, transition, resolution, 0);
            transition.asleep = result == 0;
        }
        return static_cast<Count>(result);
    }

    Count resolve_way(Run& run, Transition& transition, Transaction* token, std::size_t ways) const {
        const Count way = resolve(run, transition, token);
        if (way < 0 || way > static_cast<Count>(ways)) {
            fail("resolution of {} gave {}; it must be 0 to {}", transition.name(), way, ways);
        }
        return way;
    }

    // A guard may have added a token of its own, so the room is looked at again after it.
    bool start_if_able(Run& run, Transition& transition, std::span<Place* const> inputs, std::span<Arc> outputs) const {
        if (transition.is_busy() || !has_all_tokens(inputs) || !finds_all_room(outputs)) {
            return false;
        }
        if (resolves() && (resolve(run, transition, &inputs.front()->front()) == 0 || !finds_all_room(outputs))) {
            return false;
        }
        for (Place* input : inputs) {
            input->claim();
        }
        start(run, transition, *inputs.front(), outputs);
        return true;
    }

    // The tokens have been claimed.
    void start(Run& run, Transition& transition, Place& source, std::span<Arc> outputs) const {
        for (Arc& output : outputs) {
            unbook(output);  // in case the last start ended in a run-time error
            output.booked = output.place->reader != &transition || output.place->claimed == nullptr;
            output.place->booked += output.booked ? 1 : 0;
        }
        transition.source = &source;
        run.active = source.claimed;
        const Time delay = delay_.number(run);
        if (delay < 0) {
            nets::fail_negative_delay(transition, delay);
        }
        run.net.agenda.add_firing(transition, run.now() + delay);
        transition.occupancy.enter(1, run.now());
        run.note({NetMove::Kind::start, transition, source.claimed});
        run.chains.changed(transition);
    }

    static bool has_all_tokens(std::span<Place* const> inputs) { return std::ranges::none_of(inputs, &Place::empty); }
    static bool finds_all_room(std::span<Arc> outputs) { return std::ranges::all_of(outputs, finds_room); }

    // If there is none, the transition is made ready when there may be.
    static bool finds_room(Arc& output) { return finds_room_if(output.transition->has_room_in(output), output); }
    static bool finds_room_if(bool has_room, Arc& output) {
        if (!has_room) {
            nets::wait_for_room(output);
        }
        return has_room;
    }

    static void unbook(Arc& output) { output.place->booked -= std::exchange(output.booked, false) ? 1 : 0; }

    static void become_idle(Run& run, Transition& transition) {
        transition.firing = 0;
        transition.choice = nullptr;
        transition.occupancy.leave(1, run.now());
        run.chains.changed(transition);
    }

    // The front of an input has changed.
    static void offer_inputs(Run& run, Transition& transition) {
        for (Place* input : transition.inputs) {
            nets::offer_room(run, *input);
        }
        if (transition.has_token()) {
            transition.wake();
        }
    }

    static void discard(Run& run, const Transition& transition, Transaction& token) {
        if (token.facilities_owned > 0) {
            fail_to_discard(run, transition, token);
        }
        destroy(run, token);
    }

    static std::span<Arc> all_outputs(Transition& transition) {
        return {transition.outputs.data(), transition.outputs.size()};
    }

private:
    [[noreturn, gnu::noinline]] static void fail_to_discard(Run& run, const Transition& transition,
                                                            const Transaction& token) {
        const std::vector<const Facility*> all = run.entities.by_number<Facility>();
        const auto owned = std::find_if(all.begin(), all.end(),
                                        [&](const Facility* each) { return each->owner.transaction == &token; });
        fail("transition {} would destroy transaction {}, which owns facility {}", transition.name(), token.number,
             (*owned)->name());
    }

    Operand delay_;
    Operand resolution_;
    Operand transformation_;
};

// T, F and J need all their inputs and all their outputs.
class PlainFiring final : public Firing {
public:
    using Firing::Firing;

    [[gnu::flatten]] bool act(Run& run, Transition& transition) const override {
        return start_if_able(run, transition, {transition.inputs.data(), transition.inputs.size()},
                             all_outputs(transition));
    }
};

// X. A choice, once made, is kept until its output has room.
class SwitchFiring final : public Firing {
public:
    using Firing::Firing;

    bool act(Run& run, Transition& transition) const override {
        Place& input = *transition.inputs.front();
        if (transition.is_busy() || input.empty()) {
            return false;
        }
        if (!resolves()) {
            const std::span<Arc> outputs = all_outputs(transition);
            const auto first = std::find_if(outputs.begin(), outputs.end(), [](Arc& each) { return finds_room(each); });
            if (first == outputs.end()) {
                return false;
            }
            transition.choice = &*first;
            input.claim();
        } else if (transition.choice == nullptr) {
            return choose(run, transition, input);
        } else if (!finds_room(*transition.choice)) {
            return false;
        }
        start(run, transition, input, {transition.choice, 1});
        return true;
    }

private:
    bool choose(Run& run, Transition& transition, Place& input) const {
        const Count way = resolve_way(run, transition, &input.front(), transition.outputs.size());
        if (way > 0) {
            transition.choice = &transition.outputs[way - 1];
            input.claim();
            transition.make_ready();
        }
        return way > 0;
    }
};

// Y. The resolution only says which input is preferred.
class SelectFiring final : public Firing {
public:
    using Firing::Firing;

    bool act(Run& run, Transition& transition) const override {
        Place* source = transition.is_busy() ? nullptr : first_usable(transition);
        if (source != nullptr && resolves()) {
            const Count way = resolve_way(run, transition, nullptr, transition.inputs.size());
            if (way == 0) {
                return false;
            }
            Place* const preferred = transition.inputs[way - 1];
            source = is_usable(transition, *preferred) ? preferred : first_usable(transition);
        }
        if (source == nullptr) {
            return false;
        }
        source->claim();
        start(run, transition, *source, all_outputs(transition));
        return true;
    }

private:
    // If the output is full, only a token that is already in it can go there.
    static bool is_usable(Transition& transition, const Place& input) {
        if (input.empty() || transition.outputs.empty()) {
            return !input.empty();
        }
        Arc& output = transition.outputs.front();
        return finds_room_if(output.place == &input || output.place->room() > 0, output);
    }

    static Place* first_usable(Transition& transition) {
        const auto found = std::find_if(transition.inputs.begin(), transition.inputs.end(),
                                        [&](const Place* input) { return is_usable(transition, *input); });
        return found == transition.inputs.end() ? nullptr : *found;
    }
};

// I. It works as a T from input 1 to output 1, and a token in input 2 cuts the work short.
class InterruptFiring final : public Firing {
public:
    explicit InterruptFiring(Operands& operands) : Firing(operands), time_left_(operands.parameter('F')) {}

    bool act(Run& run, Transition& transition) const override {
        if (can_take_signal(transition)) {
            take_signal(run, transition);
            return true;
        }
        Arc& output = transition.outputs.front();
        if (transition.is_busy() || !finds_room_unless_signal(transition, output) ||
            !start_if_able(run, transition, {transition.inputs.data(), 1}, {&output, 1})) {
            return false;
        }
        transition.choice = &output;
        return true;
    }

private:
    enum Way { work = 0, signal = 1, cut_short = 1, passed_on = 2 };

    // A start does not claim the signal, so that token's room cannot count as reserved.
    static bool finds_room_unless_signal(Transition& transition, Arc& output) {
        return output.place != transition.inputs[signal] || finds_room_if(output.place->room() > 0, output);
    }

    static bool can_take_signal(Transition& transition) {
        const auto has_room = [&](Arc& output) {
            const bool vacated = output.place == transition.inputs[signal] ||
                                 (transition.is_busy() && output.place == transition.inputs[work]);
            return finds_room_if(vacated || output.place->room() > 0, output);
        };
        return !transition.inputs[signal]->empty() &&
               (!transition.is_busy() || has_room(transition.outputs[cut_short])) &&
               (transition.outputs.size() <= passed_on || has_room(transition.outputs[passed_on]));
    }

    void take_signal(Run& run, Transition& transition) const {
        transition.inputs[signal]->claim();
        Transaction& token = transition.inputs[signal]->remove_claimed(run.now());
        const bool was_busy = transition.is_busy();
        if (was_busy) {
            stop_work(run, transition);
        }
        if (transition.outputs.size() > passed_on) {
            nets::deposit(run, *transition.outputs[passed_on].place, token);
        } else {
            discard(run, transition, token);
        }
        offer_inputs(run, transition);
        if (was_busy) {
            nets::offer_room(run, *transition.outputs[work].place);
        }
    }

    void stop_work(Run& run, Transition& transition) const {
        Transaction& token = transition.inputs[work]->remove_claimed(run.now());
        run.active = &token;
        store_time_left(token, parameter_if_any(run, time_left_), transition.due - run.now());
        run.net.agenda.withdraw_firing(transition);
        unbook(transition.outputs[work]);
        ++transition.interrupted;
        run.note({NetMove::Kind::interrupt, transition, &token});
        become_idle(run, transition);
        nets::deposit(run, *transition.outputs[cut_short].place, token);
    }

    Specifier time_left_;
};

using Needs = NetPlan::Needs;

struct PlaceCount {
    std::size_t least;
    std::size_t most;
};

struct TransitionKind {
    char letter;
    PlaceCount inputs;
    PlaceCount outputs;
    NetPlan::Needs needs_tokens;
    NetPlan::Needs needs_room;
    std::shared_ptr<const nets::Rule> (*make_rule)(Operands&);
};

template <class Kind>
std::shared_ptr<const nets::Rule> make_rule(Operands& operands) {
    return std::make_shared<Kind>(operands);
}

constexpr PlaceCount several_places{2, std::numeric_limits<std::size_t>::max()};
constexpr auto transition_kinds = std::to_array<TransitionKind>({
    {'T', {1, 1}, {0, 1}, Needs::all, Needs::all, make_rule<PlainFiring>},
    {'F', {1, 1}, several_places, Needs::all, Needs::all, make_rule<PlainFiring>},
    {'J', several_places, {0, 1}, Needs::all, Needs::all, make_rule<PlainFiring>},
    {'X', {1, 1}, several_places, Needs::all, Needs::any, make_rule<SwitchFiring>},
    {'Y', several_places, {0, 1}, Needs::any, Needs::all, make_rule<SelectFiring>},
    {'I', {2, 2}, {2, 3}, Needs::first, Needs::first, make_rule<InterruptFiring>},
});

void check_place_count(Operands& operands, char letter, PlaceCount wanted, std::size_t given) {
    if (given < wanted.least || given > wanted.most) {
        const bool too_few = given < wanted.least;
        const std::size_t bound = too_few ? wanted.least : wanted.most;
        const char* const needs = wanted.least == wanted.most ? "needs" : too_few ? "needs at least" : "takes at most";
        operands.error(
            letter,
            fmt::format("transition {} of kind {} {} {} {}{}, but has {}", operands.label(), operands.operator_word(),
                        needs, bound, letter == 'A' ? "input" : "output", bound == 1 ? "" : "s", given),
            "T passes, F forks, J joins, X switches, Y selects and I can be interrupted; "
            "a list of places is written (Left,Right)");
    }
}

void declare_transition(Operands& operands) {
    const auto& kind = *std::ranges::find(transition_kinds, operands.operator_word().front(), &TransitionKind::letter);
    NetPlan::Reader reader{
        .label = operands.declared(kind_of<Transition>()),
        .kind = kind.letter,

        .inputs = operands.names('A', Place::kind),
        .outputs = operands.names('B', Place::kind),
        .rule = kind.make_rule(operands),
        .needs_tokens = kind.needs_tokens,
        .needs_room = kind.needs_room == Needs::any && operands.given('D') ? Needs::chosen : kind.needs_room,
        .delay_span = operands.given('C') ? operands.span('C') : Span{}};
    if (operands.given('A')) {
        check_place_count(operands, 'A', kind.inputs, reader.inputs.size());
    }
    check_place_count(operands, 'B', kind.outputs, reader.outputs.size());
    if (kind.letter != 'I') {
        operands.forbid('F', operands.operator_word());
    }
    operands.net().readers.push_back(std::move(reader));
}

}  // namespace

void add_transitions(Language& language) {
    language.add_declaration(
        {.verb = "TRANSITION",
         .operands = {"inputs", "[outputs]", "[delay]", "[resolution]", "[transformation]", "[parameter]"},
         .operator_words = {"T", "F", "J", "X", "Y", "I"},
         .needs_label = true,
         .extension = true,
         .takes_lists = true},
        declare_transition);
}

}  // namespace simrun::stdlib
