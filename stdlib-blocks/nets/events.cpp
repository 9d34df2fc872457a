// EVENT, the statements that choose a clock, and those that open a model to an operator.
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

void declare_event(Operands& operands) {
    NetPlan::Event event{operands.declared(kind_of<nets::Event>()), operands.action('A'), operands.quantity('B'),
                         operands.quantity('C')};
    operands.net().events.push_back(std::move(event));
}

void declare_operator(Operands& operands) {
    if (!operands.label().empty()) {
        operands.error('A', "OPERATOR is not a block, so it takes no label");
    }
    for (const WrittenName& input : operands.names('A', "place or event")) {
        operands.net().operator_inputs.push_back(input);
    }
    operands.info().may_end_run = true;  // by HALT
}

void declare_gauge(Operands& operands) {
    NetPlan::Gauge gauge{operands.declared({"watch"}), operands.quantity('A')};
    operands.net().gauges.push_back(std::move(gauge));
}

double clock_setting(Run& run, const Operand& operand, std::string_view what, bool may_be_zero) {
    const double value = operand.is_given() ? operand.number(run) : 1;
    if (value < 0 || (value == 0 && !may_be_zero)) {
        fail("{} is {:g}, but must be {}", what, value, may_be_zero ? "0 or more" : "above 0");
    }
    return value;
}

Command choose_time_step(Operands& operands) {
    const Operand step = operands.quantity('A');
    operands.outline().time_steps.push_back(step);
    return [step](Controller& session) {
        Run& run = session.run();
        run.net.clocks.step = run.settings.time_step.value_or(clock_setting(run, step, "the time step", true));
        run.net.clocks.chosen = true;
    };
}

Command choose_pace(Operands& operands) {
    return [scale = operands.quantity('A'), speed = operands.quantity('B'),
            period = operands.quantity('C')](Controller& session) {
        Run& run = session.run();
        nets::Clocks& clocks = run.net.clocks;
        clocks.scale = clock_setting(run, scale, "the time scale", false);
        clocks.speed = run.settings.speed.value_or(clock_setting(run, speed, "the speed", true));
        clocks.frame_period = clock_setting(run, period, "the frame period", false);
        clocks.chosen = true;
    };
}

}  // namespace

void add_events_and_clocks(Language& language) {
    language.add_declaration(
        {.verb = "EVENT", .operands = {"service", "[first time]", "[check]"}, .needs_label = true, .extension = true},
        declare_event);
    language.add_declaration({.verb = "OPERATOR", .operands = {"input"}, .extension = true, .variadic = true},
                             declare_operator);
    language.add_declaration({.verb = "WATCH", .operands = {"value"}, .needs_label = true, .extension = true},
                             declare_gauge);
    language.add_command({.verb = "TIMESTEP", .operands = {"step"}, .extension = true}, choose_time_step);
    language.add_command({.verb = "PACE", .operands = {"scale", "[speed]", "[frame period]"}, .extension = true},
                         choose_pace);
}

}  // namespace simrun::stdlib
