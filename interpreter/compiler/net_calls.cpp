#include "compiler/net_calls.hpp"

#include "engine/entities/movement.hpp"
#include "engine/graph/node.hpp"
#include "engine/nets/tokens.hpp"

namespace simrun::compiler {
namespace {

using Arguments = std::vector<ast::Expression>;

template <class T>
Ref<T> entity_argument(ExpressionCompiler& compiler, const ast::Expression& argument) {
    return Ref<T>(compiler.specifier(argument, kind_of<T>()));
}

Operand set_parameter(ExpressionCompiler& compiler, const Arguments& arguments) {
    const Specifier parameter = compiler.specifier(arguments[0], parameter_kind);
    return node([parameter, value = compiler.compile(arguments[1])](Run& run) {
        run.check_changeable();
        const EntityNumber number = parameter(run);
        Value stored = value.value(run);
        change_parameter(run.subject(), number, stored);
        return stored;
    });
}

Operand set_savevalue(ExpressionCompiler& compiler, const Arguments& arguments) {
    const auto ref = entity_argument<Savevalue>(compiler, arguments[0]);
    return node([ref, value = compiler.compile(arguments[1])](Run& run) {
        run.check_changeable();
        Savevalue& savevalue = ref(run);
        savevalue.value = value.value(run);
        run.chains.changed(savevalue);
        return savevalue.value;
    });
}

Operand token_parameter(ExpressionCompiler& compiler, const Arguments& arguments) {
    const auto ref = entity_argument<nets::Place>(compiler, arguments[0]);
    return node([ref, parameter = compiler.specifier(arguments[1], parameter_kind)](Run& run) {
        nets::Place& place = ref(run);
        run.chains.retry.read(place);
        if (place.empty()) {
            fail("TokenParam: place {} is empty", place.name());
        }
        return parameter_of(run, place.front(), parameter(run));
    });
}

Operand new_token(ExpressionCompiler& compiler, const Arguments& arguments) {
    const Specifier specifier = compiler.specifier(arguments[0], kind_of<nets::Place>());
    compiler.context().net.fed.push_back(specifier.name());
    return node([ref = Ref<nets::Place>(specifier)](Run& run) {
        run.check_changeable();
        nets::Place& place = ref(run);
        run.chains.retry.read(place);
        return place.room() > 0 ? nets::deposit_blank(run, place).number : 0;
    });
}

Operand count_down(ExpressionCompiler& compiler, const Arguments& arguments) {
    compiler.context().flow.can_end_run(no_block);
    const IntegerOperand amount(compiler.compile(arguments[0], Unvalued::misleads), {"the amount of CountDown", 0}, 0);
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

Operand schedule_notice(ExpressionCompiler& compiler, const Arguments& arguments) {
    const auto ref = entity_argument<nets::Event>(compiler, arguments[0]);
    const Operand delay = compiler.compile(arguments[1], Unvalued::misleads);
    return node([ref, delay, value = arguments.size() > 2 ? compiler.compile(arguments[2]) : Operand()](Run& run) {
        run.check_changeable();
        nets::Event& event = ref(run);
        const Time time = delay.number(run);
        return nets::schedule_event(run, event, time, value.value(run));
    });
}

Operand cancel_notice(ExpressionCompiler& compiler, const Arguments& arguments) {
    return node([ticket = compiler.compile(arguments[0], Unvalued::misleads)](Run& run) {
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

Operand event_argument(ExpressionCompiler& /*compiler*/, const Arguments& /*arguments*/) {
    return node([](Run& run) { return run.net.event_argument; });
}

struct NetProcedure {
    std::string_view name;
    std::string_view form;
    std::size_t least;
    std::size_t most;
    Operand (*compile)(ExpressionCompiler&, const Arguments&);
};

constexpr auto net_procedures = std::to_array<NetProcedure>({
    {"SETPARAM", "SetParam(parameter,value)", 2, 2, set_parameter},
    {"SETSAVE", "SetSave(savevalue,value)", 2, 2, set_savevalue},
    {"TOKENPARAM", "TokenParam(place,parameter)", 2, 2, token_parameter},
    {"NEWTOKEN", "NewToken(place)", 1, 1, new_token},
    {"COUNTDOWN", "CountDown(amount)", 1, 1, count_down},
    {"SCHEDULE", "Schedule(event,delay,[value])", 2, 3, schedule_notice},
    {"CANCEL", "Cancel(ticket)", 1, 1, cancel_notice},
    {"EVENTARG", "EventArg()", 0, 0, event_argument},
});

}  // namespace

std::optional<Operand> compile_net_call(ExpressionCompiler& compiler, const ast::Call& call, Span span) {
    const std::string name = compiler.context().scopes.resolve(call.name, Scopes::Use::procedure).name;
    const auto* found = std::ranges::find(net_procedures, name, &NetProcedure::name);
    if (found == net_procedures.end()) {
        return std::nullopt;
    }
    if (const std::size_t given = call.arguments.size(); given < found->least || given > found->most) {
        compiler.context().error(span, fmt::format("{} is given {} argument{}", name, given, given == 1 ? "" : "s"),
                                 fmt::format("the form is {}", found->form));
        return Operand::literal(Value::integer(0));
    }
    return found->compile(compiler, call.arguments);
}

}  // namespace simrun::compiler
