#include "compiler/expression_compiler.hpp"

#include <cstdlib>
#include <memory>
#include <utility>

#include "compiler/calls.hpp"
#include "compiler/components/constants.hpp"
#include "compiler/emitter.hpp"
#include "compiler/operators.hpp"
#include "engine/graph/node.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::compiler {
namespace {

// AC1 typed in Cyrillic is a name like any other.
bool only_looks_like_an_sna(const Language& language, const ast::Word& word) {
    return !is_ascii(word.text) && as_sna(language, ast::Word{in_latin_letters(word.text), word.span}).has_value();
}

// Stands in for what could not be compiled. A model with an error never runs.
Operand placeholder() {
    return Operand::literal(Value::integer(1));
}

[[noreturn]] void fail_unvalued(const std::string& name) {
    throw RunError(fmt::format("{} has not been given a value", name),
                   fmt::format("put a line such as {} EQU 1 before the START", name));
}

// A name that is not local. Most have a number from an EQU.
class GlobalRead final : public Expression {
public:
    GlobalRead(NameId name, Unvalued unvalued) : name_(name), unvalued_(unvalued) {}

    double number(Run& run) const override {
        return is_usual(run) ? run.names.peek(name_).plain_number() : any_number(run);
    }
    Value value(Run& run) const override { return is_usual(run) ? run.names.peek(name_) : any_value(run); }

    void list_inputs(Run& run, Inputs& inputs, Sense /*sense*/) const override {
        if (run.names.is_continuous(name_)) {
            inputs.has_unknown = true;
            return;
        }
        run.rely_on(name_);
        inputs.numbers.push_back(number(run));
    }

    // An EQU draws its random number once and keeps it, so only a constant has a known mean.
    std::optional<Mean> mean(Means& means) const override {
        const std::optional<Mean> mean = means.of_definition(Definitions::user_variable, name_);
        return constant_of(mean) ? mean : std::nullopt;
    }

private:
    [[gnu::always_inline]] bool is_usual(const Run& run) const {
        return run.names.is_plain(name_) && !run.net.recording;
    }
    [[gnu::noinline]] double any_number(Run& run) const { return number_of(read(run), run); }
    [[gnu::noinline]] Value any_value(Run& run) const { return read(run); }

    const Value& read(Run& run) const {
        run.before_read(name_);
        if (unvalued_ == Unvalued::is_error && run.names.source(name_) != Names::Source::user) {
            fail_unvalued(run.names.text(name_));
        }
        return unvalued_ == Unvalued::shows ? run.names.peek(name_) : run.names.value(name_);
    }

    NameId name_;
    Unvalued unvalued_;
};

bool compares_identity(ast::BinaryOperator op) {
    return op == ast::BinaryOperator::equal || op == ast::BinaryOperator::not_equal;
}

bool starts_with_minus(const ast::Expression& term) {
    const auto* sign = std::get_if<ast::Unary>(&term.node);
    const auto* number = std::get_if<ast::Number>(&term.node);
    return (sign != nullptr && sign->op == ast::UnaryOperator::minus) || (number != nullptr && number->value < 0);
}

std::string suggest_sna_class(const Language& language, const std::string& written, char times) {
    std::vector<std::string_view> classes;
    for (const auto& [name, attribute] : language.attributes()) {
        if (!attribute.stands_alone()) {
            classes.push_back(name);
        }
    }
    const auto closest = closest_word(written, classes);
    return closest ? fmt::format("did you mean {}?", *closest)
                   : fmt::format("classes include P, X, V, FN and Q; to multiply, write {} and not {}", times,
                                 times == '#' ? '*' : '#');
}

}  // namespace

std::optional<std::size_t> ExpressionCompiler::local(const std::string& name) const {
    if (locals_ == nullptr || !locals_->variables.contains(name)) {
        return std::nullopt;
    }
    return locals_->variables.at(name);
}

std::optional<WrittenSna> ExpressionCompiler::sna_in(const ast::Expression& expression) const {
    const auto* word = std::get_if<ast::Word>(&expression.node);
    return word != nullptr && local(word->text) ? std::nullopt : as_sna(context_.language(), expression);
}

Operand ExpressionCompiler::compile(const ast::Expression& expression, Unvalued unvalued) {
    const auto as_node = [&] { return compile_node(expression, unvalued); };
    return emitter_ != nullptr ? emitter_->in_order(expression, as_node) : as_node();
}

Operand ExpressionCompiler::compile_node(const ast::Expression& expression, Unvalued unvalued) {
    const auto& syntax = expression.node;
    if (const auto* number = std::get_if<ast::Number>(&syntax)) {
        return Operand::literal(number->whole ? Value::integer(number->value) : Value::real(number->value));
    }
    if (const auto* string = std::get_if<ast::String>(&syntax)) {
        return Operand::literal(Value::string(string->text));
    }
    if (const auto sna = sna_in(expression)) {
        return compile_sna(*sna, expression.span);
    }
    if (const auto* word = std::get_if<ast::Word>(&syntax)) {
        return compile_name(*word, unvalued);
    }
    if (const auto* call = std::get_if<ast::Call>(&syntax)) {
        return compile_call(*this, *call, expression.span);
    }
    if (const auto* written = std::get_if<ast::Cell>(&syntax)) {
        return {std::make_shared<CellRead>(cell(written->matrix, written->indices))};
    }
    if (const auto* unary = std::get_if<ast::Unary>(&syntax)) {
        return combine(unary->op, compile(unary->operand.front(), Unvalued::is_error));
    }
    if (const auto* chain = std::get_if<ast::Chain>(&syntax)) {
        return compile_chain(*chain);
    }
    return compile(std::get<ast::Parenthesized>(syntax).inner.front(), unvalued);
}

std::vector<Operand> ExpressionCompiler::compile_all(std::span<const ast::Expression> expressions, Unvalued unvalued) {
    std::vector<Operand> compiled;
    for (const ast::Expression& expression : expressions) {
        compiled.push_back(compile(expression, unvalued));
    }
    return compiled;
}

// A parameter may hold the name of an entity, and then P$Where=Dock makes sense.
Operand ExpressionCompiler::compile_chain(const ast::Chain& chain) {
    std::vector<Operand> terms;
    for (std::size_t i = 0; i < chain.terms.size(); ++i) {
        const bool compared = (i > 0 && compares_identity(chain.operators[i - 1])) ||
                              (i < chain.operators.size() && compares_identity(chain.operators[i]));
        if (i < chain.operators.size() && chain.operators[i] == ast::BinaryOperator::power &&
            starts_with_minus(chain.terms[i])) {
            context_.warn(chain.terms[i].span, "the minus is taken before the power, so -2^2 is 4",
                          "use parentheses to say which you mean: -(2^2) is -4, and (-2)^2 is 4", Code::misread_text);
        }
        terms.push_back(compile(chain.terms[i], compared ? Unvalued::identifies : Unvalued::is_error));
    }
    return combine(chain.operators, terms);
}

// The argument is the caller's text, so the locals of a procedure that uses it mean nothing in it.
Operand ExpressionCompiler::compile_argument(const Scopes::Argument& argument, Unvalued unvalued) {
    Operand& compiled = argument.compiled[static_cast<int>(unvalued)];
    if (!compiled.is_given()) {
        const Operand value = ExpressionCompiler(context_).compile(*argument.expression, unvalued);
        const auto counted = [value](Run& run) {
            run.call_guard.spend();
            return value.value(run);
        };
        compiled =
            value.is_constant() || value.constant_text() ? value : node(counted, inputs_of(value), mean_of(value));
    }
    return compiled;
}

Operand ExpressionCompiler::compile_name(const ast::Word& word, Unvalued unvalued, Scopes::Use use) {
    if (const auto place = local(word.text)) {
        return {std::make_shared<LocalRead>(*place, word.text)};
    }
    if (const Scopes::Argument* parameter = context_.scopes.resolve(word, use).parameter) {
        return compile_argument(*parameter, unvalued);
    }
    const NameId name = context_.name_of(word, use);
    if (const BlockNumber block = context_.symbols().labelled_block(name); block != no_block) {
        return Operand::literal(Value::integer(block));
    }
    if (unvalued == Unvalued::is_error) {
        context_.cross_check.use(name, value_kind, word.span, context_.needed_by);
    } else if (unvalued == Unvalued::misleads || only_looks_like_an_sna(context_.language(), word)) {
        context_.cross_check.use(name, quantity_kind, word.span, no_block);
    }
    return {std::make_shared<GlobalRead>(name, unvalued)};
}

Operand ExpressionCompiler::compile_sna(const WrittenSna& sna, Span span) {
    if (sna.attribute == nullptr) {
        context_.error(span, fmt::format("{} is not a class of SNA", sna.sna_class),
                       suggest_sna_class(context_.language(), sna.sna_class, context_.multiplication_sign()),
                       Code::expression_error);
        return placeholder();
    }
    context_.tells_transactions_apart = context_.tells_transactions_apart || sna.attribute->tells_transactions_apart;
    const ScopedValue reading(context_.cross_check.in_sna, true);
    if (!sna.attribute->make) {
        return {std::make_shared<CellRead>(cell(sna, span))};
    }
    if (!sna.indices.empty()) {
        context_.error(span, "only MX takes a row and a column",
                       fmt::format("to multiply, write {} before the parenthesis", context_.multiplication_sign()),
                       Code::expression_error);
    }
    return sna.attribute->make(sna.attribute->stands_alone() ? Specifier() : specifier(sna, span));
}

Specifier ExpressionCompiler::numbered(Operand number, EntityKind kind) {
    const bool literal = number.is_constant() && number.constant() >= 1 && number.constant() <= largest_integer;
    if (!number.is_constant()) {
        context_.cross_check.use_computed(kind);
    }
    const Slot slot =
        literal ? context_.symbols().slot_for_number(kind.noun, static_cast<EntityNumber>(number.constant())) : 0;
    return {kind.noun, std::move(number), no_name, slot};
}

Specifier ExpressionCompiler::specifier(const ast::Expression& expression, EntityKind kind) {
    const auto* word = std::get_if<ast::Word>(&expression.node);
    return word != nullptr && !sna_in(expression) ? specifier(*word, kind) : numbered(compile(expression), kind);
}

Specifier ExpressionCompiler::specifier(const ast::Word& word, EntityKind kind) {
    if (word.text.find_first_not_of("0123456789") == std::string::npos) {
        return numbered(Operand::literal(Value::integer(std::strtod(word.text.c_str(), nullptr))), kind);
    }
    const auto use = kind.noun == parameter_kind.noun ? Scopes::Use::transaction_parameter : Scopes::Use::entity;
    Operand number = compile_name(word, Unvalued::identifies, use);
    if (local(word.text)) {
        return {kind.noun, std::move(number)};
    }
    if (context_.scopes.resolve(word, use).parameter != nullptr) {
        if (number.is_constant() && kind.noun == nets::Place::kind) {
            context_.name_of(word, use, kind.noun);
        }
        return numbered(std::move(number), kind);
    }
    const NameId name = context_.name_of(word, use);
    context_.cross_check.use(name, kind, word.span, context_.needed_by);
    note_entity(name, kind);
    return {kind.noun, std::move(number), name, context_.symbols().slot_for_name(kind.noun, name)};
}

Specifier ExpressionCompiler::specifier(const WrittenSna& sna, Span span) {
    Specifier named = specifier(sna.specifier, sna.indirect ? parameter_kind : sna.attribute->kind);
    if (named.name() != no_name && context_.use_of(named.name()).first == sna.specifier.span) {
        context_.use_of(named.name()).first->begin = span.begin;  // a message marks the whole SNA
    }
    if (!sna.indirect) {
        return named;
    }
    note_indirect(sna, span);
    const Language& language = context_.language();
    return {sna.attribute->kind.noun, language.attribute(language.roles().parameter_class)->make(named)};
}

void ExpressionCompiler::note_entity(NameId name, EntityKind kind) {
    NameUse& use = context_.use_of(name);
    if (kind.defined_by.empty() && std::ranges::count(use.kinds, kind.noun) == 0) {
        use.kinds.push_back(kind.noun);
    }
    constexpr std::array stores{parameter_kind.noun, Savevalue::kind, NumericGroup::kind, TransactionGroup::kind};
    use.is_result = !context_.cross_check.in_sna && std::ranges::count(stores, kind.noun) > 0;
}

void ExpressionCompiler::note_indirect(const WrittenSna& sna, Span span) {
    const Scopes::Meaning as_name = context_.scopes.resolve({sna.sna_class, span});
    context_.outline.indirect_snas.push_back({span, sna.sna_class, sna.specifier.text, as_name.name,
                                              as_name.parameter != nullptr || local(sna.sna_class).has_value()});
}

CellRef ExpressionCompiler::cell(const WrittenSna& sna, Span span) {
    if (sna.indices.size() != 2) {
        context_.error(span, "MX needs a row and a column", "write it as in MX$Grid(2,3)", Code::expression_error);
    }
    Ref<Matrix> matrix(specifier(sna, span));
    return {std::move(matrix), compile_all(sna.indices, Unvalued::is_error), CellRef::Indices::first_two};
}

CellRef ExpressionCompiler::cell(const ast::Word& matrix, std::span<const ast::Expression> indices) {
    if (locals_ != nullptr && locals_->matrices.contains(matrix.text)) {
        return {locals_->matrices.at(matrix.text), matrix.text, compile_all(indices, Unvalued::is_error)};
    }
    Ref<Matrix> global(specifier(matrix, kind_of<Matrix>()));
    return {std::move(global), compile_all(indices, Unvalued::is_error), CellRef::Indices::all};
}

NameId ExpressionCompiler::site(const ast::Expression& expression) {
    const auto* word = std::get_if<ast::Word>(&expression.node);
    if (word == nullptr || sna_in(expression) || local(word->text)) {
        context_.error(expression.span, "this must be the label of a block, or the name of a place or a transition");
        return no_name;
    }
    const NameId name = context_.name_of(*word, Scopes::Use::entity, "block, place or transition");
    context_.sites.push_back({name, word->span});
    return name;
}

NameId ExpressionCompiler::definable_name(const ast::Word& word, Scopes::Use use, std::string_view kind) {
    const NameId name = context_.name_of(word, use);
    if (use == Scopes::Use::entity) {
        ++context_.outline.definitions.entries[{kind, name}].count;
    }
    if (as_sna(context_.language(), word)) {
        context_.error(word.span, fmt::format("{} is an SNA, so it cannot be a name", word.text),
                       fmt::format("choose another name, such as {}_", word.text), Code::duplicate_name);
    } else if (const BlockNumber block = context_.symbols().labelled_block(name); block != no_block) {
        context_.error(word.span, fmt::format("{} is already the label of block {}", word.text, block),
                       "a block's label can have no other meaning; rename one of the two", Code::duplicate_name);
    } else if (kind == Definitions::user_variable && use == Scopes::Use::entity) {
        refuse_to_change_constant(context_.scopes.constants, context_.symbols().text(name), word.span,
                                  context_.diagnostics);
    }
    return name;
}

}  // namespace simrun::compiler
