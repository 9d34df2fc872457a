#include "compiler/emitter.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "compiler/calls.hpp"
#include "compiler/operators.hpp"
#include "engine/graph/node.hpp"

namespace simrun::compiler {
namespace {

using Opcode = Instruction::Opcode;

// A draw that has been kept may still need more digits when it is compared.
class KeptDraw final : public CoarseDraw {
public:
    KeptDraw(std::size_t place, std::shared_ptr<const CoarseDraw> draw) : place_(place), draw_(std::move(draw)) {}

    double number(Run& run) const override { return run.frame.locals[place_].number(); }
    bool decide(Run& run, double drawn, double bound, const std::function<bool(double)>& holds) const override {
        return draw_->decide(run, drawn, bound, holds);
    }

private:
    std::size_t place_;
    std::shared_ptr<const CoarseDraw> draw_;
};

std::span<const ast::Expression> parts_of(const ast::Expression& expression) {
    const auto parts = [](const auto& node) -> std::span<const ast::Expression> {
        if constexpr (requires { node.indices; }) {
            return node.indices;
        } else if constexpr (requires { node.arguments; }) {
            return node.arguments;
        } else if constexpr (requires { node.operand; }) {
            return node.operand;
        } else if constexpr (requires { node.terms; }) {
            return node.terms;
        } else if constexpr (requires { node.inner; }) {
            return node.inner;
        }
        return {};
    };
    return std::visit(parts, expression.node);
}

bool is_source(const Operand& operand) {
    return operand.is_constant() || LocalRead::behind(operand) != nullptr;
}

Instruction::Source source_of(const Operand& operand) {
    const LocalRead* local = LocalRead::behind(operand);
    return local != nullptr ? Instruction::Source{.place = local->place()}
                            : Instruction::Source{.literal = operand.constant_value()};
}

bool has_short_cut(const CellRef& cell) {
    return cell.slot_if_flat() != 0 && std::ranges::all_of(cell.indices(), is_source);
}

void address(Instruction& instruction, const CellRef& cell) {
    instruction.matrix = cell.slot_if_flat();
    instruction.left = source_of(cell.indices().front());
    instruction.right = source_of(cell.indices().back());
}

std::optional<Opcode> arithmetic_in(const Operation* operation) {
    using enum ast::BinaryOperator;
    switch (operation != nullptr ? operation->op : power) {
    case add:
        return Opcode::add;
    case subtract:
        return Opcode::subtract;
    case multiply:
        return Opcode::multiply;
    case divide:
        return Opcode::divide;
    default:
        return std::nullopt;
    }
}

std::optional<Opcode> comparison_in(const Operation* operation) {
    using enum ast::BinaryOperator;
    switch (operation != nullptr ? operation->op : power) {
    case less:
    case greater:
        return Opcode::jump_if_less;
    case less_equal:
    case greater_equal:
        return Opcode::jump_if_at_most;
    case equal:
    case not_equal:
        return Opcode::jump_if_equal;
    default:
        return std::nullopt;
    }
}

}  // namespace

void Emitter::begin_statement(Span span, std::span<const ast::Expression> values,
                              std::span<const ast::Expression> indices) {
    statement_ = span;
    next_temporary_ = procedure_.named_count;
    last_call_ = 0;
    for (const auto expressions : {values, indices}) {
        for (const ast::Expression& expression : expressions) {
            last_call_ = std::max(last_call_, last_call_in(expression));
        }
    }
}

std::uint32_t Emitter::last_call_in(const ast::Expression& expression) const {
    const auto* call = std::get_if<ast::Call>(&expression.node);
    const bool counts =
        call != nullptr && !as_sna(context_.language(), expression) && becomes_instruction(context_, *call);
    std::uint32_t last = counts ? expression.span.begin : 0;
    for (const ast::Expression& part : parts_of(expression)) {
        last = std::max(last, last_call_in(part));
    }
    return last;
}

Instruction& Emitter::add(Opcode opcode, const Operand& operand, std::size_t target) {
    Instruction& added = procedure_.instructions.emplace_back();
    added.opcode = opcode;
    added.operand = operand;
    added.target = static_cast<std::ptrdiff_t>(target);
    added.span = statement_;
    return added;
}

std::size_t Emitter::new_temporary() {
    procedure_.local_count = std::max(procedure_.local_count, next_temporary_ + 1);
    return next_temporary_++;
}

Operand Emitter::as_source(const Operand& operand) {
    if (is_source(operand)) {
        return operand;
    }
    const std::size_t place = new_temporary();
    set_local(place, operand);
    return {std::make_shared<LocalRead>(place)};
}

Instruction& Emitter::add_operation(Opcode opcode, ast::BinaryOperator op, const Operand& left, const Operand& right) {
    const ScopedValue free_again(next_temporary_, next_temporary_);
    const Operand first = as_source(left);
    const Operand second = as_source(right);
    Instruction& added = add(opcode, combine(op, first, second));
    added.left = source_of(first);
    added.right = source_of(second);
    return added;
}

// ---- Statements

void Emitter::evaluate(const Operand& expression) {
    if (!is_source(expression)) {
        add(Opcode::evaluate, expression);
    }
}

void Emitter::set_local(std::size_t place, const Operand& value) {
    const Operation* operation = Operation::behind(value);
    const auto* read = dynamic_cast<const CellRead*>(value.expression().get());
    if (const std::optional<Opcode> opcode = arithmetic_in(operation)) {
        add_operation(*opcode, operation->op, operation->left, operation->right).target = static_cast<Place>(place);
    } else if (read != nullptr && has_short_cut(read->cell())) {
        address(add(Opcode::read_cell, value, place), read->cell());
    } else if (!is_source(value)) {
        add(Opcode::set_local, value, place);
    } else if (value.is_constant() || source_of(value).place != place) {
        add(Opcode::copy, value, place).left = source_of(value);
    }
}

void Emitter::set_global(NameId name, const Operand& value) {
    add(Opcode::set_global, value, name);
}

void Emitter::set_cell(const CellRef& cell, const Operand& value) {
    const auto writing = [&cell](const Operand& stored) {
        return node([cell, stored](Run& run) {
            cell.write(run, 0, stored);
            return 0;
        });
    };
    if (!has_short_cut(cell)) {
        add(Opcode::evaluate, writing(value));
        return;
    }
    const Operand stored = as_source(value);
    Instruction& added = add(Opcode::write_cell, writing(stored));
    added.stored = source_of(stored);
    address(added, cell);
}

void Emitter::finish(const Operand& result) {
    set_local(0, result);
    add(Opcode::finish);
}

// ---- Jumps

Emitter::Place Emitter::jump() {
    add(Opcode::jump);
    return here() - 1;
}

Emitter::Place Emitter::jump_unless(const Operand& condition) {
    const Operation* operation = Operation::behind(condition);
    if (const std::optional<Opcode> opcode = comparison_in(operation)) {
        using enum ast::BinaryOperator;
        const ast::BinaryOperator op = operation->op;
        Instruction& added = add_operation(*opcode, op == not_equal ? equal : op, operation->left, operation->right);
        added.when = op == not_equal;
        if (op == greater || op == greater_equal) {
            std::swap(added.left, added.right);
        }
    } else {
        add(Opcode::jump_if, condition).when = false;
    }
    return here() - 1;
}

Emitter::Place Emitter::repeat_condition(Place start, Place jump) {
    std::vector<Instruction>& all = procedure_.instructions;
    const std::vector<Instruction> condition(all.begin() + start, all.begin() + jump + 1);
    all.insert(all.end(), condition.begin(), condition.end());
    all.back().when = !all.back().when;
    return here() - 1;
}

// ---- Parts of expressions

Operand Emitter::in_order(const ast::Expression& part, const std::function<Operand()>& compile) {
    if (part.span.end > last_call_) {
        return compile();
    }
    const ScopedValue own_calls(last_call_, last_call_in(part));
    const Operand operand = compile();
    Operand kept = as_source(operand);  // no call can change a local
    if (auto draw = std::dynamic_pointer_cast<const CoarseDraw>(operand.expression())) {
        return {std::make_shared<KeptDraw>(source_of(kept).place, std::move(draw))};
    }
    return kept;
}

Operand Emitter::call(const CallSite& site) {
    const std::size_t first = next_temporary_;
    for (const Operand& argument : site.arguments) {
        set_local(new_temporary(), argument);
    }
    Instruction& added = add(Opcode::call, {}, first);
    added.procedure = site.name;
    added.argument_count = site.arguments.size();
    next_temporary_ = first;
    return {std::make_shared<LocalRead>(new_temporary())};
}

Operand Emitter::do_command(const Operand& text) {
    add(Opcode::do_command, text);
    return Operand::literal(Value::integer(0));
}

}  // namespace simrun::compiler
