#include "engine/scheduler/deadlock.hpp"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "engine/nets/sharing.hpp"
#include "engine/scheduler/stops.hpp"
#include "source/number.hpp"

namespace simrun::engine {
namespace {

// The places that a transition needs for its next start. Of some it needs all, and of others any one.
struct Needs {
    std::vector<const nets::Place*> inputs;
    std::vector<const nets::Place*> full_outputs;
    bool any_input = false;
    bool any_output = false;
};

Needs needs_of(const NetPlan::Reader& plan, const nets::Transition& transition) {
    using enum NetPlan::Needs;
    Needs needs{
        {transition.inputs.begin(), transition.inputs.end()}, {}, plan.needs_tokens == any, plan.needs_room == any};
    if (plan.needs_tokens == first) {
        needs.inputs.resize(1);
    }
    for (const nets::Arc& output : transition.outputs) {
        const bool is_needed = plan.needs_room == first    ? &output == &transition.outputs.front()
                               : plan.needs_room == chosen ? &output == transition.choice
                                                           : true;
        if (is_needed && !transition.has_room_in(output)) {
            needs.full_outputs.push_back(output.place);
        } else if (needs.any_output) {
            needs.full_outputs.clear();
            break;
        }
    }
    return needs;
}

// Of those that share a place, only the chosen one has its token.
bool is_for_another(const nets::Place& place, const nets::Transition& transition) {
    return place.reader != nullptr && place.reader != &transition;
}

bool lacks_token_in(const nets::Place* place, const nets::Transition& transition) {
    return place->empty() || is_for_another(*place, transition);
}

// Begins with all idle transitions, and removes each that something outside the set could still free.
class StuckSearch {
public:
    StuckSearch(const Model& model, const Run& run) : plans_(model.net.readers), readers_(run.net.readers) {
        for (const nets::Transition* reader : readers_) {
            kept_.push_back(plans_[reader->position].is_transition() && !reader->is_busy());
            for (const nets::Arc& output : reader->outputs) {
                writers_[output.place].push_back(reader);
            }
            for (const nets::Place* input : reader->inputs) {
                takers_[input].push_back(reader);
            }
        }
        note_feeders(model, run);
        to_examine_.assign(readers_.begin(), readers_.end());
        for (const nets::Transition* reader : readers_) {
            if (!kept_[reader->position]) {
                let_go(*reader);
            }
        }
        while (!to_examine_.empty()) {
            const nets::Transition& next = *to_examine_.back();
            to_examine_.pop_back();
            if (kept_[next.position] && !is_held(next)) {
                let_go(next);
            }
        }
    }

    [[nodiscard]] bool keeps(const nets::Transition& transition) const { return kept_[transition.position]; }

private:
    void note_feeders(const Model& model, const Run& run) {
        boost::unordered_flat_map<NameId, const nets::Place*> places;
        for (std::size_t i = 0; i < run.net.places.size(); ++i) {
            places.emplace(model.net.places[i].label.name, run.net.places[i]);
        }
        for (const NameId name : model.net.fed) {
            all_fed_ = all_fed_ || !places.contains(name);
            fed_.insert(places.contains(name) ? places.at(name) : nullptr);
        }
        for (const WrittenName& input : model.net.operator_inputs) {
            fed_.insert(places.contains(input.name) ? places.at(input.name) : nullptr);
        }
    }

    void let_go(const nets::Transition& transition) {
        kept_[transition.position] = false;
        for (const nets::Arc& output : transition.outputs) {
            if (fed_.insert(output.place).second) {
                to_examine_.insert(to_examine_.end(), takers_[output.place].begin(), takers_[output.place].end());
            }
        }
        for (const nets::Place* input : transition.inputs) {
            to_examine_.insert(to_examine_.end(), writers_[input].begin(), writers_[input].end());
        }
    }

    [[nodiscard]] bool is_held(const nets::Transition& transition) const {
        const auto stays_empty = [&](const nets::Place* place) {
            return place->empty() && !all_fed_ && !fed_.contains(place);
        };
        const auto stays_full = [&](const nets::Place* place) {
            if (place->sharing == nullptr || place->sharing->is_final()) {
                return place->reader == nullptr || keeps(*place->reader);
            }
            return std::ranges::all_of(takers_.at(place),
                                       [this](const nets::Transition* each) { return keeps(*each); });
        };
        const auto lacks = [](const std::vector<const nets::Place*>& places, bool any_will_do, auto stays) {
            return any_will_do ? !places.empty() && std::ranges::all_of(places, stays)
                               : std::ranges::any_of(places, stays);
        };
        const Needs needs = needs_of(plans_[transition.position], transition);
        return lacks(needs.inputs, needs.any_input, stays_empty) ||
               lacks(needs.full_outputs, needs.any_output, stays_full);
    }

    const std::vector<NetPlan::Reader>& plans_;
    const std::vector<nets::Transition*>& readers_;
    std::vector<bool> kept_;
    boost::unordered_flat_map<const nets::Place*, std::vector<const nets::Transition*>> writers_;
    boost::unordered_flat_map<const nets::Place*, std::vector<const nets::Transition*>> takers_;
    boost::unordered_flat_set<const nets::Place*> fed_;
    bool all_fed_ = false;
    std::vector<const nets::Transition*> to_examine_;
};

StuckTransition stuck_transition(const NetPlan::Reader& plan, const nets::Transition& transition) {
    const Needs needs = needs_of(plan, transition);
    const auto empty =
        std::ranges::find_if(needs.inputs, [&](const nets::Place* input) { return lacks_token_in(input, transition); });
    if (!needs.any_input && empty != needs.inputs.end()) {
        return {transition.name(), "TOKEN", (*empty)->name(), plan.label.span};
    }
    const auto unchosen = std::ranges::find(needs.inputs, nullptr, &nets::Place::reader);
    if (unchosen != needs.inputs.end()) {
        return {transition.name(), "GUARD", (*unchosen)->name(), plan.label.span};
    }
    if (!needs.full_outputs.empty()) {
        return {transition.name(), "ROOM", needs.full_outputs.front()->name(), plan.label.span};
    }
    return {transition.name(), "GUARD", "-", plan.label.span};
}

}  // namespace

std::string StuckTransition::wait() const {
    if (waits == "GUARD") {
        return place == "-" ? "waits for its resolution to give a value other than 0"
                            : fmt::format("waits to be chosen for the token in {}", place);
    }
    return fmt::format("waits for {} in {}", waits == "ROOM" ? "room" : "a token", place);
}

std::vector<StuckTransition> find_stuck(const Model& model, const Run& run) {
    std::vector<StuckTransition> stuck;
    const StuckSearch search(model, run);
    for (const nets::Transition* reader : run.net.readers) {
        const NetPlan::Reader& plan = model.net.readers[reader->position];
        const bool has_token = !std::ranges::all_of(
            reader->inputs, [&](const nets::Place* input) { return lacks_token_in(input, *reader); });
        if (plan.is_transition() && has_token && (run.net.at_standstill || search.keeps(*reader))) {
            stuck.push_back(stuck_transition(plan, *reader));
        }
    }
    return stuck;
}

RunFailure explain_deadlock(const Model& model, const Run& run) {
    constexpr std::size_t most_shown = 5;
    const std::vector<StuckTransition> stuck = find_stuck(model, run);
    RunFailure failure = explain_standstill(model, run);
    Diagnostic& diagnostic = failure.diagnostic;
    diagnostic.code = Code::deadlock;
    diagnostic.message = fmt::format("deadlock at time {}: nothing can move{}", fixed(run.now(), 3),
                                     stuck.empty() ? "" : "; see the DEADLOCK section");
    diagnostic.help = stuck.empty() ? fmt::format("the termination count is still {}", run.termination_count()) : "";
    for (std::size_t i = 0; i < std::min(stuck.size(), most_shown); ++i) {
        diagnostic.notes.push_back({stuck[i].span, fmt::format("{} {}", stuck[i].name, stuck[i].wait())});
    }
    std::size_t shown = stuck.size();
    for (const nets::Event* event : run.net.events) {
        if (event->asleep && !event->check_held && shown++ < most_shown) {
            diagnostic.notes.push_back({model.net.events[event->position].label.span,
                                        fmt::format("{} waits for its condition", event->name())});
        }
    }
    return failure;
}

}  // namespace simrun::engine
