#include "engine/integration/equation.hpp"

namespace simrun::engine {

std::string Equation::name(const Run& run) const {
    return owner == nullptr
               ? run.names.text(variable)
               : fmt::format("parameter {} of transaction {}", run.names.name_or_number(parameter), owner->number);
}

double Equation::load(Run& run) const {
    if (owner == nullptr) {
        if (run.names.source(variable) != Names::Source::user) {
            throw RunError(fmt::format("{} is integrated, but has no value to start from", name(run)),
                           fmt::format("put a line such as {} EQU 0 before the START", name(run)));
        }
        return number_of(run.names.peek(variable), run);
    }
    const Value* value = owner->parameters().stored(parameter);
    if (value == nullptr || !value->is_specified()) {
        rate->fail_with(
            RunError(fmt::format("{} is to evolve, but has no value to start from", name(run)),
                     fmt::format("give it one before it comes here, as with ASSIGN {0},0 or SetParam({0},0)",
                                 run.names.name_or_number(parameter))));
    }
    return number_of(*value, run);
}

void Equation::clear() {
    switched_on = true;
    scale = 0;
    for (Threshold& threshold : thresholds) {
        threshold.history = {};
    }
}

}  // namespace simrun::engine
