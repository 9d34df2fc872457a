#include "compiler/translator.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "compiler/components/choices.hpp"
#include "compiler/components/expansion.hpp"
#include "compiler/components/indexer.hpp"
#include "compiler/errors/messages.hpp"
#include "compiler/errors/misreadings.hpp"
#include "compiler/errors/wrong_encoding.hpp"
#include "compiler/expression_compiler.hpp"
#include "compiler/reader.hpp"
#include "compiler/script_compiler.hpp"
#include "parser/errors/gpss_h.hpp"
#include "source/spelling.hpp"

namespace simrun::compiler {
namespace {

using Items = std::vector<ast::Item>;

template <class Test>
BlockNumber count_verbs(const Language& language, const Items& items, Test test) {
    return static_cast<BlockNumber>(std::count_if(items.begin(), items.end(), [&](const ast::Item& item) {
        const Verb* verb = verb_of(language, item);
        return verb != nullptr && test(*verb);
    }));
}

ast::Item& add_start(Reader& reader, Items& items, const std::string& origin, const std::string& text) {
    return items.emplace_back(std::move(reader.read(origin, text).front()));
}

// A START that is to end by the clock keeps its own count, for TG1 to read. Returns the place of such a START.
std::optional<Span> set_start_count(const std::string& verb, Reader& reader, Items& items, Count count,
                                    const std::string& origin) {
    const auto last = std::find_if(items.rbegin(), items.rend(), [&](const ast::Item& item) {
        return std::holds_alternative<ast::Statement>(item) && std::get<ast::Statement>(item).verb.text == verb;
    });
    const bool by_clock = count == open_ended;
    const std::string added = by_clock ? verb : fmt::format("{} {}", verb, count);
    auto& start = std::get<ast::Statement>(last != items.rend() ? *last : add_start(reader, items, origin, added));
    start.operands.resize(std::max<std::size_t>(start.operands.size(), 1));
    if (std::optional<ast::Expression>& own = start.operands.front().value; !by_clock || !own) {
        own = {ast::Number{by_clock ? 1 : static_cast<double>(count), true}, start.span};
    }
    return by_clock ? std::optional(start.span) : std::nullopt;
}

void tell_how_to_conduct(const std::string& verb, const Items& items, const SourceMap& sources,
                         Diagnostics& diagnostics) {
    for (const ast::Item& item : items) {
        const auto* experiment = std::get_if<ast::Procedure>(&item);
        if (experiment == nullptr || !experiment->experiment || experiment->damaged) {
            continue;
        }
        std::vector<std::string_view> parameters;
        parameters.reserve(experiment->parameters.size());
        for (const ast::Word& parameter : experiment->parameters) {
            parameters.push_back(sources.text(parameter.span));
        }
        const std::string_view name = sources.text(experiment->name.span);
        const std::string arguments =
            parameters.empty() ? "()"
                               : fmt::format("(...); in place of the dots, give {}", fmt::join(parameters, " and "));
        diagnostics.push_back(
            make_warning(Code::experiment_not_run, experiment->name.span,
                         fmt::format("experiment {} is not run, because the model has no {}", name, verb),
                         fmt::format("end the model with the line {} {}{}", verb, name, arguments)));
    }
}

// For a text that comes after the model's own, whose arrays are all known.
template <class Syntax>
bool resolve_subscripts(Context& context, const Arrays& arrays, Syntax& syntax) {
    Constants constants(context.language(), context.scopes, context.diagnostics);
    Indexer indexer(context.scopes, constants, arrays, context.diagnostics);
    indexer.resolve(syntax);
    return indexer.check_members();
}

Script compile_typed(Context& context, const Arrays& arrays, Items items) {
    if (!resolve_subscripts(context, arrays, items)) {
        return {};
    }
    resolve_spaces_after_commas(context, items);
    return compile_script(context, items, nullptr);
}

// One message instead of dozens that all have the same cause.
void recognise_gpss_h(const SourceMap& sources, Diagnostics& diagnostics) {
    constexpr FileId model_file = 0;
    if (const auto sign = find_gpss_h_sign(sources.text(model_file), model_file)) {
        diagnostics = {make_error(
            Code::other_dialect, sign, "this is a GPSS/H model, and simrun runs the language of GPSS World",
            "the two differ in their variables, operators and random numbers, so the model needs rewriting")};
    }
}

std::string suggest_name(const Symbols& symbols, const std::string& unknown) {
    std::vector<std::string_view> known;
    for (const DeclaredName& name : symbols.names()) {
        known.push_back(name.text);
    }
    const auto closest = closest_word(unknown, known);
    return closest ? fmt::format("did you mean {}?", *closest) : "";
}

void list_structural_keys(Program& model, const Scopes& scopes) {
    for (std::string& key : scopes.value_arguments(model.settable)) {
        model.structural.insert(std::move(key));
    }
    for (const auto& [name, constant] : scopes.constants) {
        model.structural.insert(name);
    }
    model.settable.insert(model.structural.begin(), model.structural.end());
}

Program translate_with(const Environment& environment, ModelText text, std::shared_ptr<IncludedFiles> included) {
    Program model;
    model.environment = environment;
    const Language& language = *environment.language;
    model.included = std::move(included);
    Reader reader(environment, model.vocabulary.sources, model.diagnostics, model.included);

    Items items = reader.read(text.name, std::exchange(text.text, {}));
    model.origin = text;
    if (items.empty() && text.typed.empty() && model.diagnostics.empty()) {
        model.diagnostics.push_back(make_error(Code::syntax_error, Span{}, "this file holds no block and no command",
                                               "a model needs at least a GENERATE and a TERMINATE"));
    }
    Scopes scopes;
    if (!expand(model, items, scopes)) {
        prepare_messages(model.vocabulary.sources, model.diagnostics);
        recognise_wrong_encoding(model.vocabulary.sources, environment.encoding, environment.files->encodings(),
                                 model.diagnostics);
        return model;
    }
    for (const auto& [name, has_blocks] : scopes.instances) {
        model.instances.insert(name);
    }
    model.constants = scopes.constants;
    const bool has_net = count_verbs(language, items, [](const Verb& v) { return v.declare != nullptr; }) > 0;
    const BlockNumber block_count = count_verbs(language, items, [](const Verb& v) { return v.make_block != nullptr; });
    Context context{environment, model.vocabulary, model.diagnostics, block_count};
    context.scopes = std::move(scopes);
    context.outline = std::move(model.outline);
    resolve_spaces_after_commas(context, items);
    const std::size_t written_items = items.size();
    if (text.start_count) {
        context.open_ended_start =
            set_start_count(language.roles().start, reader, items, *text.start_count, text.start_origin);
    } else if (text.implies_start && text.typed.empty() &&
               count_verbs(language, items, [](const Verb& v) { return v.signature.runs_the_model; }) == 0) {
        tell_how_to_conduct(language.roles().conduct, items, model.vocabulary.sources, model.diagnostics);
        model.start_implied = block_count > 0 || has_net;
    }
    if (model.start_implied) {
        add_start(reader, items, "(implied)", language.roles().start + " 1");
    }

    model.scripts.push_back(compile_script(context, items, &model.blocks));
    for (std::string& typed : text.typed) {
        model.scripts.push_back(compile_typed(context, model.arrays, reader.read(text.typed_origin, std::move(typed))));
    }
    context.cross_check.report(context);
    check_choices(context);
    check_net(context);
    const std::span written(items.data(), written_items);
    warn_of_titles(context, written);
    warn_of_wrapped_operands(context, written);
    warn_of_storages_as_facilities(context, written);
    model.net = std::move(context.net);
    model.can_end = context.flow.reaches_an_end();
    model.settable = std::move(context.settable);
    list_structural_keys(model, context.scopes);
    model.flow = std::move(context.flow);
    model.outline = std::move(context.outline);
    model.outline.multiplication_sign = context.multiplication_sign();

    prepare_messages(model.vocabulary.sources, model.diagnostics);
    if (has_errors(model.diagnostics)) {
        recognise_wrong_encoding(model.vocabulary.sources, environment.encoding, environment.files->encodings(),
                                 model.diagnostics);
        recognise_gpss_h(model.vocabulary.sources, model.diagnostics);
    }
    return model;
}

}  // namespace

bool has_errors(const Diagnostics& diagnostics) {
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& each) { return each.severity >= Severity::error; });
}

bool has_limit(const Diagnostics& diagnostics) {
    return std::ranges::count(diagnostics, Severity::limit, &Diagnostic::severity) > 0;
}

Program translate(const Environment& environment, ModelText text) {
    return translate_with(environment, std::move(text), std::make_shared<IncludedFiles>());
}

bool is_built_for(const Program& model, const Overrides& overrides) {
    return overrides == model.origin.overrides || std::ranges::all_of(model.structural, [&](const std::string& key) {
               const std::optional<double> wanted = override_for(overrides, key);
               return !wanted || wanted == override_for(model.origin.overrides, key);
           });
}

Program retranslate(const Program& model, const Overrides& overrides) {
    ModelText text = model.origin;
    text.text = model.vocabulary.sources.text(FileId{0});
    text.overrides = overrides;
    return translate_with(model.environment, std::move(text), model.included);
}

Script translate_typed(const Program& model, Vocabulary& vocabulary, std::string name, std::string text,
                       Diagnostics& diagnostics) {
    Reader reader(model.environment, vocabulary.sources, diagnostics);
    Context context{model.environment, vocabulary, diagnostics, model.block_count()};
    for (const std::string& instance : model.instances) {
        context.scopes.instances.emplace(instance, false);
    }
    context.scopes.constants = model.constants;
    Script script = compile_typed(context, model.arrays, reader.read(std::move(name), std::move(text)));
    prepare_messages(vocabulary.sources, diagnostics);
    return script;
}

bool begins_a_run(const Program& model, std::string text) {
    SourceMap sources;
    Diagnostics ignored;
    const Language& language = *model.environment.language;
    return std::ranges::any_of(
        Reader(model.environment, sources, ignored).read("", std::move(text)), [&](const ast::Item& item) {
            const auto* statement = std::get_if<ast::Statement>(&item);
            return statement != nullptr &&
                   (statement->verb.text == language.roles().start || statement->verb.text == language.roles().conduct);
        });
}

Operand translate_probe(const Program& model, Vocabulary& vocabulary, std::string name, const std::string& text,
                        Diagnostics& diagnostics) {
    Diagnostics found;
    auto expression = Reader(model.environment, vocabulary.sources, found).read_expression(std::move(name), text);
    Operand probe;
    if (expression) {
        Vocabulary scratch{{}, vocabulary.symbols};
        scratch.symbols.stop_adding_slots();
        Context context{model.environment, scratch, found, model.block_count()};
        context.scopes.constants = model.constants;
        if (resolve_subscripts(context, model.arrays, *expression)) {
            report_failed_constant(context, expression->span, [&] {
                probe = ExpressionCompiler(context).compile(*expression, Unvalued::is_error);
            });
        }
        for (std::size_t added = vocabulary.symbols.names().size(); added < scratch.symbols.names().size(); ++added) {
            const std::string& unknown = scratch.symbols.names()[added].text;
            found.push_back(make_error(Code::undefined_name, expression->span, "the model has no name " + unknown,
                                       suggest_name(vocabulary.symbols, unknown)));
        }
    }
    diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    return has_errors(found) ? Operand() : probe;
}

}  // namespace simrun::compiler
