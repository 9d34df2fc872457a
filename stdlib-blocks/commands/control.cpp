// Commands that run, halt and restart the model, and show its state.
#include <utility>

#include "compiler/operands.hpp"
#include "source/number.hpp"
#include "stdlib-blocks/commands/commands.hpp"

namespace simrun::stdlib {
namespace {

Command start(Operands& operands) {
    const bool with_report = operands.keyword('B', {"NP"}).empty();
    return [count = operands.whole('A', {"the termination count", 1, largest_count}), with_report,
            by_clock = operands.is_open_ended()](Controller& session) {
        session.start(count(session.run()), by_clock, with_report);
    };
}

Command step(Operands& operands) {
    return [count = operands.whole('A', {"the number of steps", 1, largest_count})](Controller& session) {
        session.step(count(session.run()));
    };
}

Command stop(Operands& operands) {
    const bool on = operands.keyword('C', {"ON", "OFF"}) != "OFF";
    return [transaction = operands.whole('A', {"the number of the transaction", 1, largest_count}),
            block = operands.block('B'), on](Controller& session) {
        Run& run = session.run();
        const TransactionNumber number = transaction(run);
        session.set_stop(number, block.is_given() ? block(run) : no_block, on);
    };
}

Command clear(Operands& operands) {
    return [keep = operands.keyword('A', {"ON", "OFF"}) == "OFF"](Controller& session) { session.clear(keep); };
}

// An omitted seed still changes its stream: in GPSS World it uses up a system number, and that is the seed.
Command reseed(Operands& operands) {
    std::vector<IntegerOperand> seeds;
    for (char letter = 'A'; letter <= 'G'; ++letter) {
        seeds.push_back(operands.whole(letter, {"the seed", 1}));
    }
    return [seeds](Controller& session) {
        Run& run = session.run();
        EntityNumber stream = 0;
        for (const IntegerOperand& seed : seeds) {
            const auto value = static_cast<EntityNumber>(seed.is_given() ? seed(run) : run.names.take_system_number());
            run.random.reseed(++stream, value, seed.is_given());
        }
    };
}

Command report(Operands& operands) {
    if (operands.given('A') && operands.word('A') != "NOW") {
        operands.warn('A', "REPORT takes no file name, so this is ignored", {}, Code::report_file_ignored);
    }
    operands.keyword('B', {"NOW"});
    return std::mem_fn(&Controller::report);
}

Command show(Operands& operands) {
    // SHOW QT is what a shell leaves of "SHOW QT$Line".
    const bool is_bare_class = operands.language().attribute(operands.word('A')) != nullptr;
    return [expression = is_bare_class ? operands.quantity('A') : operands.value('A')](Controller& session) {
        constexpr int decimals = 7;
        const Value value = expression.value(session.run());
        session.run().host.print(value.is_number()   ? fixed(value.number(), decimals)
                                 : value.is_string() ? '"' + value.text() + '"'
                                                     : "UNSPECIFIED");
    };
}

Command conduct(Operands& operands) {
    return [call = operands.experiment_call('A')](Controller& session) { session.conduct(call); };
}

// For a command with nothing in its operands to keep.
auto plain(Command command) {
    return [command = std::move(command)](Operands& /*operands*/) { return command; };
}

Signature running(std::string verb, std::vector<std::string> operands) {
    return {.verb = std::move(verb), .operands = std::move(operands), .runs_the_model = true};
}

}  // namespace

void add_control_commands(Language& language) {
    language.add_command(running("START", {"count", "[NP]", "[unused]", "[chains]"}), start);
    language.add_command(running("STEP", {"count"}), step);
    language.add_command(running("CONTINUE", {}), plain(std::mem_fn(&Controller::resume)));
    language.add_command(running("CONDUCT", {"[experiment]"}), conduct);
    language.add_command({"STOP", {"[transaction]", "[block]", "[ON|OFF]"}}, stop);
    language.add_command({"HALT"}, plain(std::mem_fn(&Controller::halt)));
    language.add_command({"EXIT", {"[unused]"}}, plain([](Controller& session) { session.run().host.exit(); }));
    language.add_command({"RESET"}, plain([](Controller& session) { session.run().reset(); }));
    language.add_command({"CLEAR", {"[ON|OFF]"}}, clear);
    language.add_command({"RMULT", {"[seed]", "[seed]", "[seed]", "[seed]", "[seed]", "[seed]", "[seed]"}}, reseed);
    language.add_command({"REPORT", {"[unused]", "[NOW]"}}, report);
    language.add_command({.verb = "SHOW", .operands = {"expression"}, .bare_expression = true}, show);
    language.add_command({"SIMULATE", {"[unused]"}}, plain([](Controller& /*session*/) {}));
}

}  // namespace simrun::stdlib
