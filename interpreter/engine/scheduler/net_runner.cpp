#include "engine/scheduler/net_runner.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/nets/tokens.hpp"
#include "engine/run.hpp"
#include "source/number.hpp"

namespace simrun::engine {

NetRunner::NetRunner(const Model& model, Run& run)
    : model_(model), run_(run), max_actions_(run.settings.max_net_instant) {}

template <class T>
T& NetRunner::make(const WrittenName& label) {
    subject_ = &label;
    const std::string& name = run_.names.text(label.name);
    const EntityNumber number = Specifier(T::kind, Operand::literal(run_.names.value(label.name)))(run_);
    if (const T* other = run_.entities.find<T>(number)) {
        fail("{} and {} {} both have the number {}", other->describe(), T::kind, name, number);
    }
    return run_.entities.obtain<T>(number, name);
}

nets::Place& NetRunner::place_named(const WrittenName& written) {
    return *run_.entities.find<nets::Place>(static_cast<EntityNumber>(run_.names.peek(written.name).number()));
}

void NetRunner::build() {
    if (built_) {
        return;
    }
    nets::Net& net = run_.net;
    net.ready_readers.resize(model_.net.readers.size());
    net.woken_checks.resize(model_.net.events.size());
    for (const NetPlan::Place& plan : model_.net.places) {
        auto& place = make<nets::Place>(plan.label);
        place.last_in_first_out = plan.last_in_first_out;
        place.key = plan.key.is_given() ? &plan.key : nullptr;
        net.places.push_back(&place);
    }
    for (const NetPlan::Reader& plan : model_.net.readers) {
        build_reader(plan);
    }
    for (const NetPlan::Event& plan : model_.net.events) {
        auto& event = make<nets::Event>(plan.label);
        event.ready_set = &net.woken_checks;
        event.position = static_cast<std::uint32_t>(net.events.size());
        net.events.push_back(&event);
    }
    subject_ = nullptr;
    built_ = true;
}

void NetRunner::build_reader(const NetPlan::Reader& plan) {
    nets::Net& net = run_.net;
    nets::Transition& reader = plan.label.name != no_name
                                   ? make<nets::Transition>(plan.label)
                                   : *net.takers.emplace_back(std::make_unique<nets::Transition>(Identity{}));
    reader.rule = plan.rule.get();
    reader.ready_set = &net.ready_readers;
    reader.position = static_cast<std::uint32_t>(net.readers.size());
    for (const WrittenName& input : plan.inputs) {
        nets::Place& place = *reader.inputs.emplace_back(&place_named(input));
        place.reader = place.reader != nullptr ? place.reader : &reader;  // the first, if it is shared
    }
    for (const WrittenName& output : plan.outputs) {
        reader.outputs.push_back({&place_named(output), &reader});
    }
    net.readers.push_back(&reader);
}

void NetRunner::prime() {
    nets::Net& net = run_.net;
    if (std::exchange(net.primed, true)) {
        return;
    }
    actions_ = 0;
    for (std::size_t i = 0; i < net.places.size(); ++i) {
        prime_place(model_.net.places[i], *net.places[i]);
    }
    for (nets::Event* event : net.events) {
        const NetPlan::Event& plan = model_.net.events[event->position];
        subject_ = &plan.label;
        if (plan.first_time.is_given()) {
            nets::schedule_event(run_, *event, plan.first_time.number(run_), Value::integer(0), false);
        }
        if (plan.check.is_given()) {
            event->wake();
        }
    }
    subject_ = nullptr;
}

void NetRunner::prime_place(const NetPlan::Place& plan, nets::Place& place) {
    subject_ = &plan.label;
    place.capacity = plan.capacity(run_);
    const Count tokens = plan.tokens(run_);
    if (tokens > place.room()) {
        fail("place {} starts with {} tokens, but has room for {}", place.name(), tokens + place.occupancy.content(),
             place.capacity);
    }
    for (Count made = 0; made < tokens; ++made) {
        nets::deposit_new_token(run_, place);
    }
}

void NetRunner::serve_agenda() {
    const nets::Agenda::Entry entry = run_.net.agenda.take_first();
    if (nets::Transition* transition = entry.transition) {
        subject_ = &model_.net.readers[transition->position].label;
        transition->rule->finish(run_, *transition);
        subject_ = nullptr;
    } else {
        nets::Agenda::Notice notice = run_.net.agenda.take_notice(entry);
        --notice.event->pending;
        serve(*notice.event, std::move(notice.argument));
    }
}

void NetRunner::serve(nets::Event& event, Value argument) {
    const NetPlan::Event& plan = model_.net.events[event.position];
    run_.active = nullptr;
    subject_ = &plan.label;
    count_action();
    ++event.runs;
    run_.note({NetMove::Kind::event, event, nullptr});
    run_.chains.changed(event);
    const ScopedValue during_service(run_.net.event_argument, std::move(argument));
    static_cast<void>(plan.service.value(run_));
    subject_ = nullptr;
}

void NetRunner::evaluate_check() {
    nets::Event& event = *run_.net.events[run_.net.woken_checks.take_first()];
    event.ready = false;
    const bool held = event.check_held;
    event.check_held = check_holds(event);
    if (event.check_held && !held) {
        serve(event, Value::integer(0));
        event.check_held = check_holds(event);
    }
}

bool NetRunner::check_holds(nets::Event& event) {
    const NetPlan::Event& plan = model_.net.events[event.position];
    run_.active = nullptr;
    subject_ = &plan.label;
    const ReadOnly read_only(run_);
    try {
        const auto check = [&condition = plan.check](Run& run) {
            const double value = condition.number(run);
            return (run.kinks != nullptr ? run.kinks->sign(value, 0) : value) != 0 ? 1.0 : 0.0;
        };
        const double found = nets::noting_reads(run_, [&] { return check(run_); });
        const bool holds = nets::watch_condition(run_, event, check, found) != 0;
        subject_ = nullptr;
        return holds;
    } catch (const RunError& error) {
        const bool draws = error.code() == Code::draws_random_number;
        if (!draws && error.code() != Code::changes_model) {
            throw;
        }
        throw RunError(
            fmt::format("check of {} {}", event.name(), draws ? "draws a random number" : "changes the model"),
            "a check may be evaluated any number of times; do that in a service", error.code());
    }
}

void NetRunner::start_reader() {
    nets::Transition& reader = *run_.net.readers[run_.net.ready_readers.take_first()];
    subject_ = &model_.net.readers[reader.position].label;
    reader.ready = false;
    if (reader.rule->act(run_, reader)) {
        count_action();
    }
    subject_ = nullptr;
}

void NetRunner::watch_for_loop() {
    if (actions_ == max_actions_ / 2 + 1) {
        busiest_.clear();
    }
    ++busiest_[subject_];
    if (actions_ <= max_actions_) {
        return;
    }
    std::vector<std::pair<Count, std::string>> ranked;
    for (const auto& [label, count] : busiest_) {
        if (label->name != no_name) {
            ranked.emplace_back(-count, run_.names.text(label->name));
        }
    }
    for (const NetPlan::Reader& reader : model_.net.readers) {
        if (!reader.is_transition() && busiest_.contains(&reader.label)) {
            ranked.emplace_back(-busiest_[&reader.label], reader.verb);
        }
    }
    std::sort(ranked.begin(), ranked.end());
    constexpr std::size_t most_shown = 5;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < std::min(ranked.size(), most_shown); ++i) {
        names.push_back(ranked[i].second);
    }
    std::sort(names.begin(), names.end());
    throw RunError(fmt::format("zero-time loop at time {}: more than {} firings and events; busiest: {}",
                               fixed(run_.now(), 3), max_actions_, fmt::join(names, ", ")),
                   "give one of them a delay", Code::endless_loop);
}

}  // namespace simrun::engine
