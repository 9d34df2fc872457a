#include "compiler/plus_compiler.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/calls.hpp"
#include "engine/graph/node.hpp"
#include "engine/graph/plus_code.hpp"

namespace simrun::compiler {
namespace {

namespace plus = ast::plus;
using Opcode = Instruction::Opcode;

const std::vector<plus::Statement>* nested_in(const plus::Statement& statement) {
    if (const auto* compound = std::get_if<plus::Compound>(&statement.node)) {
        return &compound->statements;
    }
    if (const auto* choice = std::get_if<plus::If>(&statement.node)) {
        return &choice->branches;
    }
    const auto* loop = std::get_if<plus::While>(&statement.node);
    return loop != nullptr ? &loop->body : nullptr;
}

class TemporaryRead final : public ValueExpression {
public:
    explicit TemporaryRead(std::size_t place) : place_(place) {}

    double number(Run& run) const override { return number_of(run.frame->locals[place_], run); }
    Value value(Run& run) const override { return run.frame->locals[place_]; }

private:
    std::size_t place_;
};

// A draw that has been kept may still need more digits when it is compared.
class KeptDraw final : public CoarseDraw {
public:
    KeptDraw(std::size_t place, std::shared_ptr<const CoarseDraw> draw) : place_(place), draw_(std::move(draw)) {}

    double number(Run& run) const override { return run.frame->locals[place_].number(); }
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

class PlusCompiler {
public:
    explicit PlusCompiler(Context& context) : context_(context) {}

    std::shared_ptr<const Procedure> compile(const ast::Procedure& procedure) {
        code_->description =
            fmt::format("in {} {}", procedure.experiment ? "experiment" : "procedure", procedure.name.text);
        code_->experiment = procedure.experiment;
        code_->argument_count = procedure.parameters.size();
        for (const ast::Word& parameter : procedure.parameters) {
            declare(parameter, locals_.variables);
        }
        declare_temporaries(procedure.body);
        code_->local_count = locals_.variables.size();
        emit(procedure.body);
        emit(plus::Return(), procedure.name.span);
        resolve_gotos();
        return code_;
    }

private:
    void error(Span span, std::string message, std::string help = {}) {
        context_.error(span, std::move(message), std::move(help), Code::procedure_error);
    }

    // GPSS World lists local names in its report, so they are made known like any other.
    void declare(const ast::Word& name, std::map<std::string, std::size_t>& places) {
        context_.symbols().intern(name.text);
        if (locals_.variables.contains(name.text) || locals_.matrices.contains(name.text)) {
            error(name.span, fmt::format("{} is declared twice in this procedure", name.text), "rename one of the two");
        }
        places.emplace(name.text, places.size());
    }

    // A temporary holds for the whole procedure, wherever it is declared.
    void declare_temporaries(const plus::Statement& statement) {
        if (const auto* temporary = std::get_if<plus::Temporary>(&statement.node)) {
            for (const ast::Word& name : temporary->names) {
                declare(name, locals_.variables);
            }
        } else if (const auto* matrix = std::get_if<plus::TemporaryMatrix>(&statement.node)) {
            declare(matrix->name, locals_.matrices);
            code_->matrix_sizes.push_back(sizes_of(*matrix));
        } else if (const auto* nested = nested_in(statement)) {
            for (const plus::Statement& each : *nested) {
                declare_temporaries(each);
            }
        }
    }

    std::vector<Count> sizes_of(const plus::TemporaryMatrix& matrix) {
        if (matrix.sizes.size() > Cells::max_dimensions) {
            error(matrix.name.span, fmt::format("a matrix has at most {} dimensions", Cells::max_dimensions));
        }
        std::vector<Count> sizes;
        for (const ast::Expression& written : matrix.sizes) {
            const Operand size = ExpressionCompiler(context_, &locals_).compile(written);
            if (size.is_constant() && size.constant() >= 1 && size.constant() <= largest_integer) {
                sizes.push_back(truncated(size.constant()));
            } else {
                error(written.span, "the size of a temporary matrix must be a whole number, 1 or more");
            }
        }
        return sizes;
    }

    [[nodiscard]] std::size_t here() const { return code_->instructions.size(); }

    std::size_t add_jump_unless(const ast::Expression& condition) {
        emitter_.begin_statement(condition.span, condition);
        return emitter_.add(Opcode::jump_unless, expressions_.compile(condition, Unvalued::is_error), 0,
                            condition.span);
    }
    void land(std::size_t jump) { code_->instructions[jump].target = here(); }

    void emit(const plus::Statement& statement) {
        for (const ast::Word& label : statement.labels) {
            if (!labels_.emplace(label.text, here()).second) {
                error(label.span, fmt::format("the label {} is used twice in this procedure", label.text));
            }
        }
        std::visit([this, &statement](const auto& each) { this->emit(each, statement.span); }, statement.node);
    }

    void emit(const plus::Compound& compound, Span /*span*/) {
        for (const plus::Statement& statement : compound.statements) {
            emit(statement);
        }
    }

    void emit(const plus::Assignment& assignment, Span span) {
        emitter_.begin_statement(span, assignment.value, assignment.indices);
        if (!assignment.indices.empty()) {
            CellRef cell = expressions_.cell(assignment.target, assignment.indices);
            const auto write = [cell = std::move(cell), value = expressions_.compile(assignment.value)](Run& run) {
                cell.write(run, 0, value);
                return 0;
            };
            emitter_.add(Opcode::evaluate, node(write), 0, span);
        } else if (const auto place = expressions_.local(assignment.target.text)) {
            emitter_.add(Opcode::set_local, expressions_.compile(assignment.value), *place, span);
        } else {
            const NameId name = expressions_.definable_name(assignment.target);
            context_.cross_check.assign(name);
            emitter_.add(Opcode::set_global, expressions_.compile(assignment.value), name, span);
        }
    }

    void emit(const plus::CallStatement& call, Span span) {
        emitter_.begin_statement(span, call.call);
        emitter_.add(Opcode::evaluate, expressions_.compile(call.call), 0, span);
    }

    void emit(const plus::If& choice, Span span) {
        std::size_t skip = add_jump_unless(choice.condition);
        emit(choice.branches.front());
        if (choice.branches.size() > 1) {
            land(std::exchange(skip, emitter_.add(Opcode::jump, {}, 0, span)));
            emit(choice.branches.back());
        }
        land(skip);
    }

    void emit(const plus::While& loop, Span span) {
        const std::size_t start = here();
        const std::size_t test = add_jump_unless(loop.condition);
        emit(loop.body.front());
        emitter_.add(Opcode::jump, {}, start, span);
        land(test);
    }

    void emit(const plus::Goto& jump, Span span) {
        gotos_.emplace_back(emitter_.add(Opcode::jump, {}, 0, span), jump.label);
    }

    void emit(const plus::Return& result, Span span) {
        if (result.value) {
            emitter_.begin_statement(span, *result.value);
        }
        emitter_.add(Opcode::return_value,
                     result.value ? expressions_.compile(*result.value) : Operand::literal(Value::integer(0)), 0, span);
    }

    void emit(const plus::Temporary& /*declared*/, Span /*span*/) {}
    void emit(const plus::TemporaryMatrix& /*declared*/, Span /*span*/) {}

    void resolve_gotos() {
        for (const auto& [jump, label] : gotos_) {
            if (const auto found = labels_.find(label.text); found != labels_.end()) {
                code_->instructions[jump].target = found->second;
            } else {
                error(label.span, fmt::format("this procedure has no label {}", label.text),
                      fmt::format("write {}: in front of the statement that is meant", label.text));
            }
        }
    }

    Context& context_;
    Locals locals_;
    std::shared_ptr<Procedure> code_ = std::make_shared<Procedure>();
    Emitter emitter_{context_, locals_, *code_};
    ExpressionCompiler expressions_{context_, &locals_, &emitter_};
    std::map<std::string, std::size_t> labels_;
    std::vector<std::pair<std::size_t, ast::Word>> gotos_;
};

}  // namespace

std::shared_ptr<const Procedure> compile_procedure(Context& context, const ast::Procedure& procedure) {
    return PlusCompiler(context).compile(procedure);
}

void Emitter::begin_statement(Span span, const ast::Expression& value, std::span<const ast::Expression> indices) {
    statement_ = span;
    next_temporary_ = locals_.variables.size();
    last_call_ = last_call_in(value);
    for (const ast::Expression& index : indices) {
        last_call_ = std::max(last_call_, last_call_in(index));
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

std::size_t Emitter::add(Opcode opcode, Operand operand, std::size_t target, Span span) {
    procedure_.instructions.push_back({opcode, std::move(operand), target, span});
    return procedure_.instructions.size() - 1;
}

std::size_t Emitter::new_temporary() {
    procedure_.local_count = std::max(procedure_.local_count, next_temporary_ + 1);
    return next_temporary_++;
}

Operand Emitter::in_order(const ast::Expression& part, const std::function<Operand()>& compile) {
    if (part.span.end > last_call_) {
        return compile();
    }
    const ScopedValue own_calls(last_call_, last_call_in(part));
    Operand operand = compile();
    // No call can change these.
    const auto* word = std::get_if<ast::Word>(&part.node);
    if (operand.is_constant() || (word != nullptr && locals_.variables.contains(word->text)) ||
        dynamic_cast<const TemporaryRead*>(operand.expression().get()) != nullptr) {
        return operand;
    }
    const std::size_t place = new_temporary();
    add(Opcode::set_local, operand, place, statement_);
    if (auto draw = std::dynamic_pointer_cast<const CoarseDraw>(operand.expression())) {
        return {std::make_shared<KeptDraw>(place, std::move(draw))};
    }
    return {std::make_shared<TemporaryRead>(place)};
}

Operand Emitter::call(CallSite site) {
    const std::size_t place = new_temporary();
    procedure_.instructions.push_back({Opcode::call, {}, place, statement_, std::move(site)});
    return {std::make_shared<TemporaryRead>(place)};
}

Operand Emitter::do_command(Operand text) {
    add(Opcode::do_command, std::move(text), 0, statement_);
    return Operand::literal(Value::integer(0));
}

}  // namespace simrun::compiler
