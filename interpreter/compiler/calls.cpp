#include "compiler/calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/errors/messages.hpp"
#include "compiler/net_calls.hpp"
#include "engine/graph/node.hpp"
#include "source/spelling.hpp"

namespace simrun::compiler {
namespace {

std::string wrong_count(const std::string& name, std::size_t wanted, std::size_t given) {
    return fmt::format("{} takes {} argument{}, but is given {}", name, wanted, wanted == 1 ? "" : "s", given);
}

void check_call(const Run& run, NameId name, std::size_t argument_count, bool conducting) {
    const Procedure* procedure = run.procedures[name].get();
    const std::string& text = run.names.text(name);
    if (procedure == nullptr) {
        fail("no procedure is named {}", text);
    }
    if (procedure->experiment && !conducting) {
        fail("{} is an experiment, so only CONDUCT can call it", text);
    }
    if (procedure->argument_count != argument_count) {
        throw RunError(wrong_count(text, procedure->argument_count, argument_count));
    }
}

// The procedure is looked up at each call, because a later definition replaces it.
Value call_procedure(Run& run, NameId name, const std::vector<Operand>& arguments, bool conducting) {
    const CallGuard::Call call(run.call_guard);
    Frame frame;
    for (const Operand& argument : arguments) {
        frame.locals.push_back(argument.value(run));
    }
    const Procedure* procedure = run.procedures[name].get();
    if (procedure == nullptr || procedure->experiment || procedure->argument_count != arguments.size()) {
        check_call(run, name, arguments.size(), conducting);
    }
    const ScopedValue inside(run.frame, &frame);
    return run.procedures[name]->body->value(run);
}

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

Operand compile_model_call(ExpressionCompiler& compiler, const ast::Call& call, Span span, bool conducting) {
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
            {.span = span, .message = wrong_count(text, *heading->argument_count, call.arguments.size())},
            context.needed_by);
    }
    return node([name, conducting, arguments = compiler.compile_all(call.arguments, Unvalued::identifies)](Run& run) {
        return call_procedure(run, name, arguments, conducting);
    });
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
        const RunError mistake(wrong_count(name, wanted, arguments.size()),
                               fmt::format("the form is {}({}){}", name, fmt::join(procedure.parameters, ","),
                                           may_be_comma ? "; a fraction takes a point, as in 2.5" : ""));
        context.cross_check.doubt({.span = span, .message = mistake.what(), .help = mistake.help()}, context.needed_by);
        return node([mistake](Run& /*run*/) -> double { throw RunError(mistake); });
    }
    // These two do what no reading of the text can foresee.
    if (name == "DOCOMMAND") {
        context.cross_check.trust_all_names();
        context.flow.add_path(no_block, no_block, FlowGraph::Reach::perhaps);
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
        return compile_model_call(compiler, call, span, false);
    }
    return compile_library_call(compiler, found->second, call, span);
}

Operand compile_experiment_call(ExpressionCompiler& compiler, const ast::Call& call, Span span) {
    return compile_model_call(compiler, call, span, true);
}

Operand call_to_only_experiment() {
    return node([](Run& run) {
        std::vector<NameId> experiments;
        for (NameId name = 0; name < run.procedures.size(); ++name) {
            if (run.procedures[name] && run.procedures[name]->experiment) {
                experiments.push_back(name);
            }
        }
        if (experiments.size() != 1) {
            throw RunError(fmt::format("the model has {} experiments", experiments.size()),
                           "define one with EXPERIMENT and name it, as in CONDUCT Trial()");
        }
        return call_procedure(run, experiments.front(), {}, true);
    });
}

}  // namespace simrun::compiler
