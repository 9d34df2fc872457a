#include "compiler/plus_compiler.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "compiler/emitter.hpp"
#include "compiler/expression_compiler.hpp"

namespace simrun::compiler {
namespace {

namespace plus = ast::plus;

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
        code_->named_count = locals_.variables.size();
        code_->local_count = std::max(code_->local_count, code_->named_count);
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

    Emitter::Place jump_unless(const ast::Expression& condition) {
        emitter_.begin_statement(condition.span, {&condition, 1});
        return emitter_.jump_unless(expressions_.compile(condition, Unvalued::is_error));
    }
    Emitter::Place jump(Span span) {
        emitter_.begin_statement(span);
        return emitter_.jump();
    }
    void land(Emitter::Place jump) { emitter_.aim(jump, emitter_.here()); }

    void emit(const plus::Statement& statement) {
        for (const ast::Word& label : statement.labels) {
            if (!labels_.emplace(label.text, emitter_.here()).second) {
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
        emitter_.begin_statement(span, {&assignment.value, 1}, assignment.indices);
        if (!assignment.indices.empty()) {
            const CellRef cell = expressions_.cell(assignment.target, assignment.indices);
            emitter_.set_cell(cell, expressions_.compile(assignment.value));
        } else if (const auto place = expressions_.local(assignment.target.text)) {
            emitter_.set_local(*place, expressions_.compile(assignment.value));
        } else {
            const NameId name = expressions_.definable_name(assignment.target);
            context_.cross_check.assign(name);
            emitter_.set_global(name, expressions_.compile(assignment.value));
        }
    }

    void emit(const plus::CallStatement& call, Span span) {
        emitter_.begin_statement(span, {&call.call, 1});
        emitter_.evaluate(expressions_.compile(call.call));
    }

    void emit(const plus::If& choice, Span span) {
        Emitter::Place skip = jump_unless(choice.condition);
        emit(choice.branches.front());
        if (choice.branches.size() > 1) {
            land(std::exchange(skip, jump(span)));
            emit(choice.branches.back());
        }
        land(skip);
    }

    // The condition stands below the body too, which saves each round a jump.
    void emit(const plus::While& loop, Span /*span*/) {
        const Emitter::Place start = emitter_.here();
        const Emitter::Place skip = jump_unless(loop.condition);
        emit(loop.body.front());
        emitter_.aim(emitter_.repeat_condition(start, skip), skip + 1);
        land(skip);
    }

    void emit(const plus::Goto& written, Span span) { gotos_.emplace_back(jump(span), written.label); }

    void emit(const plus::Return& result, Span span) {
        emitter_.begin_statement(span,
                                 result.value ? std::span(&*result.value, 1) : std::span<const ast::Expression>());
        emitter_.finish(result.value ? expressions_.compile(*result.value) : Operand::literal(Value::integer(0)));
    }

    void emit(const plus::Temporary& /*declared*/, Span /*span*/) {}
    void emit(const plus::TemporaryMatrix& /*declared*/, Span /*span*/) {}

    void resolve_gotos() {
        for (const auto& [jump, label] : gotos_) {
            if (const auto found = labels_.find(label.text); found != labels_.end()) {
                emitter_.aim(jump, found->second);
            } else {
                error(label.span, fmt::format("this procedure has no label {}", label.text),
                      fmt::format("write {}: in front of the statement that is meant", label.text));
            }
        }
    }

    Context& context_;
    Locals locals_;
    std::shared_ptr<Procedure> code_ = std::make_shared<Procedure>();
    Emitter emitter_{context_, *code_};
    ExpressionCompiler expressions_{context_, &locals_, &emitter_};
    std::map<std::string, Emitter::Place> labels_;
    std::vector<std::pair<Emitter::Place, ast::Word>> gotos_;
};

}  // namespace

std::shared_ptr<const Procedure> compile_procedure(Context& context, const ast::Procedure& procedure) {
    return PlusCompiler(context).compile(procedure);
}

}  // namespace simrun::compiler
