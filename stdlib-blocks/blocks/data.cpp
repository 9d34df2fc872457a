// Blocks that store values and set flags.
#include <algorithm>

#include "engine/graph/operand.hpp"
#include "stdlib-blocks/blocks/common.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::stdlib {
namespace {

class Assign final : public PassingBlock<Assign> {
public:
    explicit Assign(Operands& operands)
        : parameter_(operands.parameter('A')),
          suffix_(operands.suffix()),
          value_(suffix_ != 0 ? operands.quantity('B') : operands.value('B')),
          factor_(operands.given('C') ? operands.attribute("FN", 'C') : Operand()) {}

    [[gnu::always_inline]] void act(Run& run, Transaction& active) const {
        const EntityNumber parameter = parameter_(run);
        Value value = value_.value(run);
        if (factor_.is_given()) [[unlikely]] {
            apply_factor(run, value);
        }
        update(run, active.parameters()[parameter], suffix_, std::move(value));
    }

private:
    [[gnu::noinline]] void apply_factor(Run& run, Value& value) const {
        const Value factor = factor_.value(run);
        value = typed_result(number_of(value, run) * number_of(factor, run), value, factor);
    }

    Specifier parameter_;
    char suffix_;
    Operand value_;
    Operand factor_;
};

class Save final : public PassingBlock<Save> {
public:
    explicit Save(Operands& operands)
        : savevalue_(operands.entity<Savevalue>('A')),
          suffix_(operands.suffix()),
          value_(suffix_ != 0 ? operands.quantity('B') : operands.value('B')) {}

    [[gnu::always_inline]] void act(Run& run, Transaction& /*active*/) const {
        Savevalue& savevalue = savevalue_(run);
        update(run, savevalue.value, suffix_, value_.value(run));
        run.chains.changed(savevalue);
    }

private:
    Ref<Savevalue> savevalue_;
    char suffix_;
    Operand value_;
};

class SaveInMatrix final : public PassingBlock<SaveInMatrix> {
public:
    explicit SaveInMatrix(Operands& operands)
        : cell_{operands.entity<Matrix>('A'),
                {operands.quantity('B'), operands.quantity('C')},
                CellRef::Indices::first_two},
          suffix_(operands.suffix()),
          value_(operands.value('D')) {}

    void act(Run& run, Transaction& /*active*/) const { cell_.write(run, suffix_, value_); }

private:
    CellRef cell_;
    char suffix_;
    Operand value_;
};

class Logic final : public PassingBlock<Logic> {
public:
    explicit Logic(Operands& operands)
        : switch_(operands.entity<LogicSwitch>('A')),
          inverts_(operands.operator_word() == "I"),
          sets_(operands.operator_word() == "S") {}

    void act(Run& run, Transaction& /*active*/) const {
        LogicSwitch& logic_switch = switch_(run);
        logic_switch.set = inverts_ ? !logic_switch.set : sets_;
        run.chains.changed(logic_switch);
    }

private:
    Ref<LogicSwitch> switch_;
    bool inverts_;
    bool sets_;
};

class MarkTime final : public PassingBlock<MarkTime> {
public:
    explicit MarkTime(Operands& operands) : parameter_(operands.parameter('A')) {}

    void act(Run& run, Transaction& active) const {
        if (parameter_.is_given()) {
            active.parameters()[parameter_(run)] = Value::real(run.now());
        } else {
            active.mark_time = run.now();
        }
    }

private:
    Specifier parameter_;
};

class Index final : public PassingBlock<Index> {
public:
    explicit Index(Operands& operands) : parameter_(operands.parameter('A')), amount_(operands.quantity('B')) {}

    void act(Run& run, Transaction& active) const {
        Value sum = parameter_of(run, active, parameter_(run));
        update(run, sum, '+', amount_.value(run));
        active.parameters()[1] = std::move(sum);
    }

private:
    Specifier parameter_;
    Operand amount_;
};

class Evaluate final : public PassingBlock<Evaluate> {
public:
    explicit Evaluate(Operands& operands) : expression_(operands.value('A')), parameter_(operands.parameter('B')) {}

    void act(Run& run, Transaction& /*active*/) const {
        Value result = expression_.value(run);
        if (parameter_.is_given()) {
            run.subject().parameters()[parameter_(run)] = std::move(result);
        }
    }

private:
    Operand expression_;
    Specifier parameter_;
};

template <bool on>
class Trace final : public PassingBlock<Trace<on>> {
public:
    explicit Trace(Operands& /*none*/) {}

    void act(Run& /*run*/, Transaction& active) const { on ? active.set(traced) : active.unset(traced); }
};

}  // namespace

void add_data_blocks(Language& language) {
    language.add_block<Assign>(
        {.verb = "ASSIGN", .operands = {"parameter", "value", "[function]"}, .takes_suffix = true},
        BlockShape::rounded);
    language.add_block<Save>(
        {.verb = "SAVEVALUE", .operands = {"savevalue", "value"}, .takes_suffix = true, .needs_transaction = false},
        BlockShape::rounded);
    language.add_block<SaveInMatrix>({.verb = "MSAVEVALUE",
                                      .operands = {"matrix", "row", "column", "value"},
                                      .takes_suffix = true,
                                      .needs_transaction = false},
                                     BlockShape::rounded);
    language.add_block<Logic>(
        {.verb = "LOGIC", .operands = {"switch"}, .operator_words = {"S", "R", "I"}, .needs_transaction = false},
        BlockShape::square);
    language.add_block<MarkTime>({"MARK", {"[parameter]"}});
    language.add_block<Index>({"INDEX", {"parameter", "amount"}});
    language.add_block<Evaluate>(
        {.verb = "PLUS", .operands = {"expression", "[parameter]"}, .needs_transaction = false});
    language.add_block<Trace<true>>({"TRACE"});
    language.add_block<Trace<false>>({"UNTRACE"});
}

}  // namespace simrun::stdlib
