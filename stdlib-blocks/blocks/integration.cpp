// What changes continuously: the commands INTEGRATE, THRESHOLD and EVOLVE, and the block INTEGRATION.
#include <utility>
#include <vector>

#include "engine/integration/continuum.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

Equation& equation_of(Run& run, NameId variable, const char* help) {
    Equation* equation = run.continuum->systems.find(variable);
    if (equation == nullptr) {
        throw RunError(fmt::format("no INTEGRATE statement for {}", run.names.text(variable)), help);
    }
    return *equation;
}

// A threshold, before its block is known.
class WrittenThreshold {
public:
    WrittenThreshold(Operands& operands, char level, char block)
        : level_(with_trail(operands.quantity(level), operands.span(level), "in a threshold of " + operands.label())),
          block_(operands.exit(block)) {}

    Threshold make(Run& run) const { return {level_, block_.is_given() ? block_(run) : no_block}; }

private:
    ExpressionPtr level_;
    Destination block_;
};

Command integrate(Operands& operands) {
    const NameId variable = operands.assigned();
    const TrailedPtr rate =
        with_trail(operands.quantity('A'), operands.span('A'), "in the rate of " + operands.label());
    operands.gives_rate_to(operands.label(), "add the two rates in one INTEGRATE; for more thresholds, use THRESHOLD");
    std::vector<WrittenThreshold> written;
    for (const auto& [level, block] : {std::pair('B', 'C'), std::pair('D', 'E')}) {
        if (operands.given(level) || operands.given(block)) {
            operands.require(level, "with a block");
            operands.require(block, "with a threshold");
            written.emplace_back(operands, level, block);
        }
    }
    return [variable, rate, written](Controller& session) {
        Run& run = session.run();
        run.names.value(variable);
        std::vector<Threshold> thresholds;
        thresholds.reserve(written.size());
        for (const WrittenThreshold& each : written) {
            thresholds.push_back(each.make(run));
        }
        run.continuum->systems.integrate(variable, rate, std::move(thresholds));
    };
}

Command add_threshold(Operands& operands) {
    using Way = Threshold::Way;
    const std::string word = operands.keyword('C', {"RISING", "FALLING", "BOTH"});
    const Way way = word == "RISING" ? Way::rising : word == "FALLING" ? Way::falling : Way::both;
    return [variable = operands.assigned(), written = WrittenThreshold(operands, 'A', 'B'), way](Controller& session) {
        Run& run = session.run();
        Equation& equation = equation_of(run, variable, "a THRESHOLD must come after the INTEGRATE of its variable");
        Threshold threshold = written.make(run);
        threshold.way = way;
        threshold.outlives_rate = true;
        equation.system->stop();
        equation.thresholds.push_back(std::move(threshold));
    };
}

Command evolve(Operands& operands) {
    if (!operands.label().empty()) {
        operands.error('A', "EVOLVE is not a block, so it takes no label",
                       "put the label on the block, and write it as operand A");
    }
    const NameId where = operands.site('A');
    const Specifier parameter = operands.parameter('B');
    if (operands.sna_class('B') == "P") {
        operands.error('B', "this must be the name or number of a parameter, and not its value",
                       "leave out the P, as in ASSIGN");
    }
    const std::string what = fmt::format(
        "{} in {}", operands.word('B').empty() ? operands.text('B') : operands.word('B'), operands.text_of(where));
    operands.gives_rate_to(what, "add the two rates in one EVOLVE; in an implementation, name its own transition");
    const TrailedPtr rate = with_trail(operands.quantity('C'), operands.span('C'), "in the rate of " + what);
    return [where, parameter, rate](Controller& session) {
        Run& run = session.run();
        run.continuum->sites.evolve(where, {parameter(run), rate});
    };
}

class Integration final : public PassingBlock<Integration> {
public:
    explicit Integration(Operands& operands)
        : variable_(operands.name('A')), on_(operands.keyword('B', {"ON", "OFF"}) != "OFF") {}

    void act(Run& run, Transaction& /*active*/) const {
        Equation& equation = equation_of(run, variable_, "");
        if (equation.switched_on != on_) {
            equation.system->stop();
            equation.switched_on = on_;
        }
    }

private:
    NameId variable_;
    bool on_;
};

}  // namespace

void add_integration(Language& language) {
    language.add_command({.verb = "INTEGRATE",
                          .operands = {"rate", "[threshold]", "[block]", "[threshold]", "[block]"},
                          .needs_label = true},
                         integrate);
    language.add_command({.verb = "THRESHOLD",
                          .operands = {"level", "[block]", "[RISING|FALLING|BOTH]"},
                          .needs_label = true,
                          .extension = true},
                         add_threshold);
    language.add_command(
        {.verb = "EVOLVE", .operands = {"where", "parameter", "rate"}, .is_definition = true, .extension = true},
        evolve);
    language.add_block<Integration>(
        {.verb = "INTEGRATION", .operands = {"variable", "[ON|OFF]"}, .needs_transaction = false});
}

}  // namespace simrun::stdlib
