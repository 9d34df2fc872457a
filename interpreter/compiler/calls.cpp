#include "compiler/calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/errors/messages.hpp"
#include "compiler/net_calls.hpp"
#include "compiler/plus_compiler.hpp"
#include "engine/graph/node.hpp"
#include "source/spelling.hpp"

namespace simrun::compiler {
namespace {

std::string suggest_procedure(const Context& context, const std::string& name) {
    if (context.cross_check.doubt_count() >= max_messages) {
        return {};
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
    return closest ? fmt::format("did you mean {}?", *closest)
                   : fmt::format("define it with PROCEDURE or, to multiply, write {} before the bracket",
                                 context.multiplication_sign());
}

CallSite compile_call_site(ExpressionCompiler& compiler, const ast::Call& call, Span span) {
    Context& context = compiler.context();
    const NameId name = context.name_of(call.name, Scopes::Use::procedure, "procedure");
    const std::string text = context.symbols().text(name);
    const Symbols::Heading* heading = context.symbols().procedure(name);
    if (heading == nullptr) {
        context.cross_check.doubt({.span = call.name.span,
                                   .message = fmt::format("no procedure is named {}", text),
                                   .help = suggest_procedure(context, text)},
                                  context.needed_by);
    } else if (heading->argument_count && *heading->argument_count != call.arguments.size()) {
        context.cross_check.doubt(
            {.span = span, .message = wrong_argument_count(text, *heading->argument_count, call.arguments.size())},
            context.needed_by);
    }
    return {name, compiler.compile_all(call.arguments, Unvalued::identifies)};
}

Operand compile_model_call(ExpressionCompiler& compiler, const ast::Call& call, Span span) {
    CallSite site = compile_call_site(compiler, call, span);
    if (Emitter* emitter = compiler.emitter()) {
        return emitter->call(std::move(site));
    }
    return node([site](Run& run) { return CallStack(site, CallStack::Caller::expression).resume(run).value(); });
}

Unvalued treatment_of_names(const LibraryProcedure& procedure) {
    if (procedure.inspects) {
        return Unvalued::shows;
    }
    const bool draws = !procedure.parameters.empty() && procedure.parameters.front() == "stream";
    return draws ? Unvalued::misleads : Unvalued::identifies;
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

Operand compile_library_call(ExpressionCompiler& compiler, const LibraryProcedure& procedure, const ast::Call& call,
                             Span span) {
    Context& context = compiler.context();
    const std::string& name = call.name.text;
    std::vector<Operand> arguments;
    for (const ast::Expression& argument : call.arguments) {
        const bool names_parameter =
            arguments.size() < procedure.parameters.size() && procedure.parameters[arguments.size()] == "parameter";
        arguments.push_back(names_parameter ? compiler.specifier(argument, parameter_kind).operand()
                                            : compiler.compile(argument, treatment_of_names(procedure)));
    }
    if (!procedure.refusal.empty()) {
        context.error(call.name.span, procedure.refusal);
        return Operand::literal(Value::integer(0));
    }
    const std::size_t wanted = procedure.parameters.size();
    if (procedure.variadic ? arguments.size() < wanted : arguments.size() != wanted) {
        const bool may_be_comma = arguments.size() > wanted && has_adjacent_whole_numbers(call);
        const RunError mistake(wrong_argument_count(name, wanted, arguments.size()),
                               fmt::format("the form is {}({}){}", name, fmt::join(procedure.parameters, ","),
                                           may_be_comma ? "; a fraction takes a point, as in 2.5" : ""));
        context.cross_check.doubt({.span = span, .message = mistake.what(), .help = mistake.help()}, context.needed_by);
        return node([mistake](Run& /*run*/) -> double { throw RunError(mistake); });
    }
    // These two do what no reading of the text can foresee.
    if (name == "DOCOMMAND") {
        context.cross_check.trust_all_names();
        context.flow.add_path(no_block, no_block, FlowGraph::Reach::perhaps);
        if (Emitter* emitter = compiler.emitter()) {
            return emitter->do_command(arguments.front());
        }
    } else if (name == "EXIT") {
        context.flow.can_end_run(no_block);
    }
    return procedure.compile(std::move(arguments));
}

}  // namespace

Operand compile_call(ExpressionCompiler& compiler, const ast::Call& call, Span span) {
    const Context& context = compiler.context();
    const Library& library = context.environment.language->library();
    const std::string name = context.scopes.resolve(call.name, Scopes::Use::procedure).name;
    const bool is_own = context.symbols().procedure(context.symbols().find(name)) != nullptr;
    if (std::optional<Operand> net_call = is_own ? std::nullopt : compile_net_call(compiler, call, span)) {
        return std::move(*net_call);
    }
    const auto found = library.find(name);
    if (found == library.end() || is_own) {
        return compile_model_call(compiler, call, span);
    }
    return compile_library_call(compiler, found->second, call, span);
}

CallSite compile_experiment_call(ExpressionCompiler& compiler, const ast::Call& call, Span span) {
    return compile_call_site(compiler, call, span);
}

bool becomes_instruction(const Context& context, const ast::Call& call) {
    const std::string name = context.scopes.resolve(call.name, Scopes::Use::procedure).name;
    return context.symbols().procedure(context.symbols().find(name)) != nullptr || name == "DOCOMMAND" ||
           !context.environment.language->library().contains(name);
}

}  // namespace simrun::compiler
