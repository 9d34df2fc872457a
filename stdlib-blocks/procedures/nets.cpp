// Procedures that let a transition or an event do what otherwise takes a block.
#include <cmath>
#include <utility>
#include <vector>

#include "engine/entities/movement.hpp"
#include "engine/graph/node.hpp"
#include "engine/integration/continuum.hpp"
#include "engine/nets/tokens.hpp"
#include "stdlib-blocks/procedures/families.hpp"

namespace simrun::stdlib {
namespace {

using Arguments = std::vector<Operand>;

Operand set_parameter(const Arguments& arguments) {
    const Specifier& parameter = EntityArgument::specifier_in(arguments[0]);
    return node([parameter, value = arguments[1]](Run& run) {
        run.check_changeable();
        const EntityNumber number = parameter(run);
        Value stored = value.value(run);
        change_parameter(run, run.subject(), number, stored);
        return stored;
    });
}

Operand set_savevalue(const Arguments& arguments) {
    const Ref<Savevalue> ref(EntityArgument::specifier_in(arguments[0]));
    return node([ref, value = arguments[1]](Run& run) {
        run.check_changeable();
        Savevalue& savevalue = ref(run);
        savevalue.value = value.value(run);
        run.chains.changed(savevalue);
        return savevalue.value;
    });
}

Operand token_parameter(const Arguments& arguments) {
    const Ref<nets::Place> ref(EntityArgument::specifier_in(arguments[0]));
    return node([ref, parameter = EntityArgument::specifier_in(arguments[1])](Run& run) {
        nets::Place& place = ref(run);
        run.chains.retry.read(place);
        if (place.empty()) {
            fail("TokenParam: place {} is empty", place.name());
        }
        return parameter_of(run, place.front(), parameter(run));
    });
}

Operand token_sum(const Arguments& arguments) {
    return node([where = static_cast<NameId>(arguments[0].constant()), term = arguments[1]](Run& run) {
        Site& site = run.continuum->sites.find(where);
        run.chains.retry.read(site);
        const ReadOnly read_only(run);
        double sum = 0;
        for (const Site::Stay& stay : site.stays) {
            const ScopedValue for_each(run.active, stay.transaction);
            sum += term.number(run);
        }
        return finite(sum);
    });
}

Operand new_token(const Arguments& arguments) {
    const Specifier& specifier = EntityArgument::specifier_in(arguments[0]);
    return node([ref = Ref<nets::Place>(specifier)](Run& run) {
        run.check_changeable();
        nets::Place& place = ref(run);
        run.chains.retry.read(place);
        return place.room() > 0 ? nets::deposit_new_token(run, place).number : 0;
    });
}

Operand count_down(const Arguments& arguments) {
    const IntegerOperand amount(arguments[0], {"the amount of CountDown", 0}, 0);
    return node([amount](Run& run) {
        run.check_changeable();
        const Count lower_by = amount(run);
        run.set_termination_count(run.termination_count() - lower_by);
        if (run.termination_count() <= 0) {
            run.chains.recall_active();
        }
        return run.visible_count();
    });
}

Operand schedule_notice(const Arguments& arguments) {
    const Ref<nets::Event> ref(EntityArgument::specifier_in(arguments[0]));
    const Operand& delay = arguments[1];
    return node([ref, delay, value = arguments.size() > 2 ? arguments[2] : Operand()](Run& run) {
        run.check_changeable();
        nets::Event& event = ref(run);
        const Time time = delay.number(run);
        return nets::schedule_event(run, event, time, value.value(run));
    });
}

Operand cancel_notice(const Arguments& arguments) {
    return node([ticket = arguments[0]](Run& run) {
        run.check_changeable();
        const double number = ticket.number(run);
        const bool could_be = number >= 1 && number <= largest_count && number == std::trunc(number);
        nets::Event* event = could_be ? run.net.agenda.withdraw_notice(truncated(number)) : nullptr;
        if (event != nullptr) {
            --event->pending;
            ++event->cancelled;
            run.chains.changed(*event);
        }
        return event != nullptr;
    });
}

Operand event_argument(const Arguments& /*arguments*/) {
    return node([](Run& run) { return run.net.event_argument; });
}

LibraryProcedure extension(std::vector<LibraryProcedure::Parameter> parameters, Operand (*make)(const Arguments&),
                           LibraryProcedure::Effect effect = LibraryProcedure::Effect::none) {
    return {.parameters = std::move(parameters),
            .compile = [make](const Arguments& arguments) { return make(arguments).expression(); },
            .effect = effect,
            .extension = true};
}

}  // namespace

Library net_procedures() {
    using enum LibraryProcedure::Effect;
    using Type = LibraryProcedure::Parameter::Type;
    constexpr auto quantity = Type::quantity;
    return {
        {"CANCEL", extension({{"ticket", quantity}}, cancel_notice)},
        {"COUNTDOWN", extension({{"amount", quantity}}, count_down, ends_run)},
        {"EVENTARG", extension({}, event_argument)},
        {"NEWTOKEN", extension({kind_of<nets::Place>()}, new_token, makes_token)},
        {"SCHEDULE", extension({kind_of<nets::Event>(), {"delay", quantity}, "[value]"}, schedule_notice)},
        {"SETPARAM", extension({parameter_kind, "value"}, set_parameter)},
        {"SETSAVE", extension({kind_of<Savevalue>(), "value"}, set_savevalue)},
        {"TOKENPARAM", extension({kind_of<nets::Place>(), parameter_kind}, token_parameter)},
        {"TOKENSUM", extension({{"where", Type::site}, {"value", Type::formula}}, token_sum)},
    };
}

}  // namespace simrun::stdlib
