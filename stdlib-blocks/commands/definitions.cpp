// Commands that define entities and give them values. Each acts on the live run, so a later one redefines.
// A label takes its system number before any name among the operands.
#include <algorithm>
#include <utility>

#include "compiler/operands.hpp"
#include "compiler/operators.hpp"
#include "engine/graph/node.hpp"
#include "engine/graph/traced_error.hpp"
#include "stdlib-blocks/commands/commands.hpp"

namespace simrun::stdlib {
namespace {

template <class Action>
Command on_run(Action action) {
    return [action = std::move(action)](Controller& session) { action(session.run()); };
}

Command equate(Operands& operands) {
    const NameId name = operands.assigned();
    const Operand value = operands.settable(operands.label(), operands.value('A'));
    operands.define_as(value);
    return on_run([name, value](Run& run) {
        run.names.value(name);  // uses up a system number, as in GPSS World
        run.assign(name, value.value(run));
    });
}

Command define_storage(Operands& operands) {
    const IntegerOperand capacity(operands.settable("S$" + operands.label(), operands.quantity('A')),
                                  {"the capacity", 1}, 1);
    const Ref<Storage> ref = operands.defined<Storage>();
    operands.define_as(capacity.operand());
    return on_run([ref, capacity](Run& run) {
        Storage& storage = ref.define(run);
        storage.set_capacity(run, static_cast<Units>(capacity(run)));
    });
}

Command define_matrix(Operands& operands) {
    std::vector<IntegerOperand> sizes;
    for (char letter = 'B'; letter <= 'G' && operands.given(letter); ++letter) {
        sizes.push_back(operands.whole(letter, {"the size", 1}));
    }
    for (auto letter = static_cast<char>('B' + sizes.size()); sizes.size() >= 2 && letter <= 'G'; ++letter) {
        operands.forbid(letter, "with a size left out");
    }
    return on_run([ref = operands.defined<Matrix>(), sizes](Run& run) {
        Matrix& matrix = ref.define(run);
        std::vector<Count> counts(sizes.size());
        std::transform(sizes.begin(), sizes.end(), counts.begin(),
                       [&](const IntegerOperand& size) { return size(run); });
        matrix.cells = Cells(std::move(counts), Value::integer(0));
        run.chains.changed(matrix);
    });
}

// Operands B to D of TABLE and QTABLE.
class Classes {
public:
    explicit Classes(Operands& operands)
        : first_limit_(operands.quantity('B')),
          width_(operands.quantity('C')),
          count_(operands.whole('D', {"the number of classes", 1})) {}

    void lay_out(Run& run, Table& table) const {
        const double first_limit = first_limit_.number(run);
        const double width = width_.number(run);
        table.define(first_limit, width, count_(run));
        run.chains.changed(table);
    }

private:
    Operand first_limit_;
    Operand width_;
    IntegerOperand count_;
};

TrailedPtr definition(Operands& operands, Operand value, std::string_view what) {
    return with_trail(std::move(value), operands.span('A'), fmt::format("in {} {}", what, operands.label()));
}

Command define_table(Operands& operands) {
    const TrailedPtr argument =
        operands.given('A') ? definition(operands, operands.quantity('A'), "the argument of table") : nullptr;
    return on_run([ref = operands.defined<Table>(), argument, classes = Classes(operands)](Run& run) {
        Table& table = ref.define(run);
        table.argument = argument;
        Queue::feed(table, nullptr);
        classes.lay_out(run, table);
    });
}

Command define_queue_table(Operands& operands) {
    return on_run(
        [ref = operands.defined<Table>(), queue = operands.entity<Queue>('A'), classes = Classes(operands)](Run& run) {
            Table& table = ref.define(run);
            table.argument = nullptr;
            Queue::feed(table, &queue(run));
            classes.lay_out(run, table);
        });
}

template <class T>
Command define_formula(Operands& operands, Operand value) {
    const Ref<T> ref = operands.defined<T>();
    operands.define_as(value);
    return on_run([ref, formula = definition(operands, std::move(value), T::kind)](Run& run) {
        ref.define(run).definition = formula;
    });
}

Command define_variable(Operands& operands) {
    return define_formula<Variable>(operands, operands.value('A'));
}

Command define_boolean_variable(Operands& operands) {
    const Operand value = operands.quantity('A');
    const auto is_true = [value](Run& run) { return value.number(run) != 0; };
    return define_formula<BooleanVariable>(operands,
                                           gives_one_or_zero(value) ? value : node(is_true, inputs_of(value)));
}

template <class T, class Store>
Command initialise(Ref<T> ref, Operand value, Store store) {
    return on_run([ref = std::move(ref), value = std::move(value), store](Run& run) {
        T& entity = ref(run);
        store(entity, value.value(run));
        run.chains.changed(entity);
    });
}

Command initial(Operands& operands) {
    const Operand value = !operands.given('B')                ? Operand::literal(Value::integer(1))
                          : operands.says('B', "UNSPECIFIED") ? Operand::literal(Value())
                                                              : operands.value('B');
    const std::string sna_class = operands.sna_class('A');
    if (sna_class == "X") {
        return initialise(Ref<Savevalue>(operands.sna_specifier('A')), operands.settable(operands.sna_text('A'), value),
                          [](Savevalue& savevalue, Value given) { savevalue.value = std::move(given); });
    }
    if (sna_class == "LS") {
        return initialise(
            Ref<LogicSwitch>(operands.sna_specifier('A')), operands.settable(operands.sna_text('A'), value),
            [](LogicSwitch& logic_switch, const Value& given) { logic_switch.set = given.number() != 0; });
    }
    if (sna_class == "MX") {
        return on_run([cell = operands.sna_cell('A'), value](Run& run) { cell.write(run, 0, value); });
    }
    if (operands.given('A') && (!sna_class.empty() || operands.word('A').empty())) {
        operands.error('A', "INITIAL sets a savevalue, a logic switch, a cell or a whole matrix",
                       "write X$name, LS$name, MX$name(row,column) or the name of a matrix");
        return {};
    }
    return initialise(operands.entity<Matrix>('A'), value,
                      [](Matrix& matrix, const Value& given) { matrix.cells.fill(given); });
}

Signature labelled(std::string verb, std::vector<std::string> operands) {
    return {.verb = std::move(verb), .operands = std::move(operands), .needs_label = true};
}

Signature formula(std::string verb) {
    return {.verb = std::move(verb), .operands = {"expression"}, .needs_label = true, .bare_expression = true};
}

}  // namespace

void add_definition_commands(Language& language) {
    language.add_command(formula("EQU"), equate);
    language.add_command(formula("VARIABLE"), define_variable);
    language.add_command(formula("FVARIABLE"), define_variable);
    language.add_command(formula("BVARIABLE"), define_boolean_variable);
    language.add_command(labelled("STORAGE", {"capacity"}), define_storage);
    language.add_command(labelled("MATRIX", {"[unused]", "rows", "columns", "[size]", "[size]", "[size]", "[size]"}),
                         define_matrix);
    language.add_command(labelled("TABLE", {"[argument]", "first limit", "width", "classes"}), define_table);
    language.add_command(labelled("QTABLE", {"queue", "first limit", "width", "classes"}), define_queue_table);
    language.add_command({.verb = "INITIAL", .operands = {"target", "[value]"}, .is_definition = true}, initial);
}

}  // namespace simrun::stdlib
