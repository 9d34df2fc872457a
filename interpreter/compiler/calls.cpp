#include "compiler/calls.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include "compiler/emitter.hpp"
#include "compiler/errors/messages.hpp"
#include "engine/graph/node.hpp"
#include "source/spelling.hpp"

namespace simrun::compiler {
namespace {

Diagnostic explain_unknown_procedure(Context& context, const std::string& name, Span span) {
    Diagnostic diagnostic = make_error(Code::undefined_name, span, fmt::format("no procedure is named {}", name));
    if (context.cross_check.deferred_error_count() >= max_messages) {
        return diagnostic;
    }
    std::vector<std::string_view> known;
    for (const auto& [each, procedure] : context.environment.language->library()) {
        known.push_back(each);
    }
    for (NameId each = 0; each < context.symbols().names().size(); ++each) {
        if (context.symbols().procedure(each) != nullptr) {
            known.push_back(context.symbols().text(each));
        }
    }
    const auto closest = closest_word(name, known);
    diagnostic.help = closest ? fmt::format("did you mean {}?", *closest)
                              : fmt::format("define it with PROCEDURE or, to multiply, write {} before the parenthesis",
                                            context.multiplication_sign());
    if (const auto meant = surely_meant_word(name, known)) {
        diagnostic.fix =
            context.language().library().contains(*meant)
                ? Fix{span, *meant}
                : respell(context.vocabulary.sources, span, context.use_of(context.symbols().find(*meant)).first);
    }
    return diagnostic;
}

Operand compile_model_call(ExpressionCompiler& compiler, const ast::Call& call, Span span) {
    const CallSite site = compile_call_site(compiler, call, span);
    if (Emitter* emitter = compiler.emitter()) {
        return emitter->call(site);
    }
    return node([site](Run& run) { return CallStack(site, CallStack::Caller::expression).resume(run).value(); });
}

// A call in a later argument may give the name another value. The entity is then the one that it named before.
Specifier entity_argument(ExpressionCompiler& compiler, const ast::Expression& argument, EntityKind kind) {
    Specifier written = compiler.specifier(argument, kind);
    if (compiler.emitter() == nullptr || written.name() == no_name) {
        return written;
    }
    const Operand kept = compiler.emitter()->in_order(argument, [&] { return written.operand(); });
    return kept.expression() == written.operand().expression() ? written : Specifier(kind.noun, kept, written.name());
}

// TokenParam takes the bare name of a parameter, so that is what people write here too.
Operand compile_formula(ExpressionCompiler& compiler, const ast::Expression& argument) {
    Context& context = compiler.context();
    const auto* word = std::get_if<ast::Word>(&argument.node);
    if (word != nullptr && !as_sna(context.language(), *word) && !compiler.local(word->text) &&
        context.scopes.resolve(*word).parameter == nullptr) {
        context.error(word->span, "this must be an expression that each transaction has a value for",
                      fmt::format("for a parameter, write P${}", context.vocabulary.sources.text(word->span)));
        return Operand::literal(Value::integer(0));
    }
    return compiler.without_emitter().compile(argument, Unvalued::is_error);
}

Operand compile_argument(ExpressionCompiler& compiler, const LibraryProcedure::Parameter& parameter,
                         const ast::Expression& argument) {
    using Type = LibraryProcedure::Parameter::Type;
    if (parameter.type == Type::entity) {
        return {std::make_shared<EntityArgument>(entity_argument(compiler, argument, parameter.kind))};
    }
    if (parameter.type == Type::site) {
        return Operand::literal(Value::real(compiler.site(argument)));
    }
    if (parameter.type == Type::formula) {
        return compile_formula(compiler, argument);
    }
    return compiler.compile(argument, parameter.type == Type::quantity         ? Unvalued::misleads
                                      : parameter.type == Type::optional_value ? Unvalued::shows
                                                                               : Unvalued::identifies);
}

bool has_adjacent_whole_numbers(const ast::Call& call) {
    const auto is_whole = [](const ast::Expression& argument) {
        const auto* number = std::get_if<ast::Number>(&argument.node);
        return number != nullptr && number->whole;
    };
    return std::adjacent_find(call.arguments.begin(), call.arguments.end(), [&](const auto& left, const auto& right) {
               return is_whole(left) && is_whole(right);
           }) != call.arguments.end();
}

// Nothing if the call has the right number of arguments.
std::optional<RunError> mistake_in_count(const LibraryProcedure& procedure, const ast::Call& call) {
    std::vector<std::string_view> names;
    std::size_t least = 0;
    for (const LibraryProcedure::Parameter& parameter : procedure.parameters) {
        least += names.emplace_back(parameter.name).starts_with('[') ? 0 : 1;
    }
    const std::size_t given = call.arguments.size();
    if (given >= least && (given <= names.size() || procedure.variadic)) {
        return std::nullopt;
    }
    const bool may_be_comma = given > names.size() && has_adjacent_whole_numbers(call);
    return RunError(wrong_argument_count(call.name.text, given < least ? least : names.size(), given),
                    fmt::format("the form is {}({}){}", call.name.text, fmt::join(names, ","),
                                may_be_comma ? "; a decimal number takes a point, as in 2.5" : ""));
}

void note_effect(Context& context, LibraryProcedure::Effect effect, const ast::Call& call,
                 const std::vector<Operand>& arguments) {
    using enum LibraryProcedure::Effect;
    if (effect == ends_run) {
        context.flow[no_block].may_end_run = true;
    } else if (effect == performs_commands) {
        context.cross_check.trust_all_names();
        context.outline.definitions.any_may_change = true;
        context.flow[no_block].may_go_anywhere();
    } else if (effect == makes_token) {
        context.net.fed.push_back(EntityArgument::specifier_in(arguments[0]).name());
        context.new_tokens.push_back(context.net.fed.back());
    } else if (effect == opens_stream || effect == writes_stream) {
        context.outline.streams.push_back(
            {.action = effect == opens_stream ? StreamUse::Action::open : StreamUse::Action::write,
             .stream = arguments[0].is_constant() ? std::optional(arguments[0].constant()) : std::nullopt,
             .file = effect == opens_stream ? arguments[1].constant_text() : std::nullopt,
             .file_span = call.arguments[1].span});
    }
}

Operand compile_library_call(ExpressionCompiler& compiler, const LibraryProcedure& procedure, const ast::Call& call,
                             Span span) {
    Context& context = compiler.context();
    std::vector<Operand> arguments;
    arguments.reserve(call.arguments.size());
    for (const ast::Expression& argument : call.arguments) {
        arguments.push_back(arguments.size() < procedure.parameters.size()
                                ? compile_argument(compiler, procedure.parameters[arguments.size()], argument)
                                : compiler.compile(argument));
    }
    if (!procedure.refusal.empty()) {
        context.error(call.name.span, procedure.refusal, {}, Code::procedure_error);
        return Operand::literal(Value::integer(0));
    }
    if (const std::optional<RunError> mistake = mistake_in_count(procedure, call)) {
        if (procedure.extension) {
            context.error(span, mistake->what(), mistake->help(), Code::procedure_error);
        } else {
            context.cross_check.defer_error(make_error(Code::procedure_error, span, mistake->what(), mistake->help()),
                                            context.needed_by);
        }
        return node([error = *mistake](Run& /*run*/) -> double { throw RunError(error); });
    }
    note_effect(context, procedure.effect, call, arguments);
    if (procedure.effect == LibraryProcedure::Effect::performs_commands && compiler.emitter() != nullptr) {
        return compiler.emitter()->do_command(arguments.front());
    }
    return procedure.compile(std::move(arguments));
}

// Null if the call is to a procedure of the model.
const LibraryProcedure* in_library(const Context& context, const ast::Call& call) {
    const Library& library = context.language().library();
    const std::string name = context.scopes.resolve(call.name, Scopes::Use::procedure).name;
    const auto found = library.find(name);
    const bool is_own = context.symbols().procedure(context.symbols().find(name)) != nullptr;
    return found == library.end() || is_own ? nullptr : &found->second;
}

}  // namespace

Operand compile_call(ExpressionCompiler& compiler, const ast::Call& call, Span span) {
    const LibraryProcedure* procedure = in_library(compiler.context(), call);
    return procedure != nullptr ? compile_library_call(compiler, *procedure, call, span)
                                : compile_model_call(compiler, call, span);
}

CallSite compile_call_site(ExpressionCompiler& compiler, const ast::Call& call, Span span) {
    Context& context = compiler.context();
    const NameId name = context.name_of(call.name, Scopes::Use::procedure, "procedure");
    const std::string text = context.symbols().text(name);
    const Symbols::Heading* heading = context.symbols().procedure(name);
    if (heading == nullptr) {
        context.cross_check.defer_error(explain_unknown_procedure(context, text, call.name.span), context.needed_by);
    } else if (heading->argument_count && *heading->argument_count != call.arguments.size()) {
        context.cross_check.defer_error(
            make_error(Code::procedure_error, span,
                       wrong_argument_count(text, *heading->argument_count, call.arguments.size())),
            context.needed_by);
    }
    return {name, compiler.compile_all(call.arguments, Unvalued::identifies)};
}

bool becomes_instruction(const Context& context, const ast::Call& call) {
    const LibraryProcedure* procedure = in_library(context, call);
    return procedure == nullptr || procedure->effect == LibraryProcedure::Effect::performs_commands;
}

}  // namespace simrun::compiler
