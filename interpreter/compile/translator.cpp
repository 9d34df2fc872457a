#include "compile/translator.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "compile/components.hpp"
#include "compile/expression_compiler.hpp"
#include "compile/messages.hpp"
#include "compile/reader.hpp"
#include "compile/script_compiler.hpp"
#include "source/spelling.hpp"
#include "syntax/gpss_h.hpp"

namespace simrun {
namespace {

using Items = std::vector<ast::Item>;

template <class Test>
BlockNumber count_verbs(const Language& language, const Items& items, Test test) {
    return static_cast<BlockNumber>(std::count_if(items.begin(), items.end(), [&](const ast::Item& item) {
        const Verb* verb = verb_of(language, item);
        return verb != nullptr && test(*verb);
    }));
}

void add_start(Reader& reader, Items& items, const std::string& origin, Count count) {
    items.push_back(std::move(reader.read(origin, fmt::format("START {}", count)).front()));
}

void set_start_count(Reader& reader, Items& items, Count count) {
    const auto last = std::find_if(items.rbegin(), items.rend(), [](const ast::Item& item) {
        return std::holds_alternative<ast::Statement>(item) && std::get<ast::Statement>(item).verb.text == "START";
    });
    if (last == items.rend()) {
        add_start(reader, items, count == open_ended ? "--until" : "--start", count);
        return;
    }
    auto& start = std::get<ast::Statement>(*last);
    start.operands.resize(std::max<std::size_t>(start.operands.size(), 1));
    start.operands.front().value = {ast::Number{static_cast<double>(count), true}, start.span};
}

// "Bank queue model" is a label, a verb and an operand.
void warn_of_title(const Language& language, const Items& items, Context& context) {
    const Verb* verb = items.empty() ? nullptr : verb_of(language, items.front());
    if (verb != nullptr && verb->make_block && !has_errors(context.diagnostics) &&
        context.flow.reach().at(1) == FlowGraph::Reach::never && context.flow.reaches_an_end()) {
        context.warn(std::get<ast::Statement>(items.front()).span,
                     fmt::format("this first line is read as a {} block, which nothing reaches", verb->signature.verb),
                     "if it is a title, start it with ;");
    }
}

// One message instead of dozens that all have the same cause.
void recognise_gpss_h(const SourceMap& sources, Diagnostics& diagnostics) {
    constexpr FileId model_file = 0;
    if (const auto sign = find_gpss_h_sign(sources.text(model_file), model_file)) {
        diagnostics = {
            {Severity::error, sign, "this is a GPSS/H model, and simrun runs the language of GPSS World",
             "the two differ in their variables, operators and random numbers, so the model needs rewriting"}};
    }
}

// The text of file `parsed` is `prefix` and then that of file `typed`, which is all that the user should see.
void hide_prefix(Diagnostics& diagnostics, std::string_view prefix, FileId parsed, FileId typed) {
    const auto skip = static_cast<std::uint32_t>(prefix.size());
    const auto move = [&](std::optional<Span>& span) {
        if (span && span->file == parsed) {
            span = Span{typed, std::max(span->begin, skip) - skip, std::max(span->end, skip) - skip};
        }
    };
    for (Diagnostic& diagnostic : diagnostics) {
        move(diagnostic.span);
        for (Note& note : diagnostic.notes) {
            move(note.span);
        }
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

}  // namespace

bool has_errors(const Diagnostics& diagnostics) {
    return std::any_of(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& each) { return each.severity >= Severity::error; });
}

bool has_limit(const Diagnostics& diagnostics) {
    return std::ranges::count(diagnostics, Severity::limit, &Diagnostic::severity) > 0;
}

Translation translate(const Environment& environment, ModelText text) {
    Translation result;
    Model& model = result.model;
    model.environment = environment;
    const Language& language = *environment.language;
    Reader reader(environment, model.vocabulary.sources, result.diagnostics);

    Items items = reader.read(std::move(text.name), std::move(text.text));
    if (items.empty() && text.typed.empty() && result.diagnostics.empty()) {
        result.diagnostics.push_back({Severity::error, Span{}, "this file holds no block and no command",
                                      "a model needs at least a GENERATE and a TERMINATE"});
    }
    Scopes scopes;
    if (!expand_components(language, model.vocabulary.sources, items, scopes, result.diagnostics)) {
        prepare_messages(model.vocabulary.sources, result.diagnostics);
        return result;
    }
    for (const auto& [name, has_blocks] : scopes.instances) {
        model.instances.insert(name);
    }
    const bool has_net = count_verbs(language, items, [](const Verb& v) { return v.declare != nullptr; }) > 0;
    const BlockNumber block_count = count_verbs(language, items, [](const Verb& v) { return v.make_block != nullptr; });
    if (text.start_count) {
        set_start_count(reader, items, *text.start_count);
    } else if (text.implies_start && text.typed.empty() && (block_count > 0 || has_net) &&
               count_verbs(language, items, [](const Verb& v) { return v.signature.runs_the_model; }) == 0) {
        add_start(reader, items, "(implied)", 1);
        result.start_implied = true;
    }

    Context context{environment, model.vocabulary, result.diagnostics, block_count};
    context.scopes = std::move(scopes);
    model.scripts.push_back(compile_script(context, items, &model.blocks));
    for (std::string& typed : text.typed) {
        model.scripts.push_back(compile_script(context, reader.read("--command", std::move(typed)), nullptr));
    }
    context.cross_check.report(model.vocabulary.symbols, context.flow, result.diagnostics);
    check_net(context);
    warn_of_title(language, items, context);
    model.net = std::move(context.net);
    model.can_end = context.flow.reaches_an_end();
    model.settable = std::move(context.settable);
    result.flow = std::move(context.flow);
    result.items = std::move(items);
    result.scopes = std::move(context.scopes);

    prepare_messages(model.vocabulary.sources, result.diagnostics);
    if (has_errors(result.diagnostics)) {
        recognise_gpss_h(model.vocabulary.sources, result.diagnostics);
    }
    return result;
}

Script translate_typed(const Model& model, Vocabulary& vocabulary, std::string name, std::string text,
                       Diagnostics& diagnostics) {
    Reader reader(model.environment, vocabulary.sources, diagnostics);
    Context context{model.environment, vocabulary, diagnostics, model.block_count()};
    for (const std::string& instance : model.instances) {
        context.scopes.instances.emplace(instance, false);
    }
    Script script = compile_script(context, reader.read(std::move(name), std::move(text)), nullptr);
    prepare_messages(vocabulary.sources, diagnostics);
    return script;
}

Operand translate_probe(const Model& model, Vocabulary& vocabulary, std::string name, const std::string& text,
                        Diagnostics& diagnostics) {
    Diagnostics found;
    const std::string prefix = "SHOW ";
    const FileId typed = vocabulary.sources.add(name, text);
    const Items items = Reader(model.environment, vocabulary.sources, found).read(std::move(name), prefix + text);
    const auto& statement = std::get<ast::Statement>(items.front());
    Vocabulary scratch{{}, vocabulary.symbols};
    scratch.symbols.give_no_more_slots();
    Context context{model.environment, scratch, found, model.block_count()};
    Operand probe;
    if (found.empty() && (items.size() > 1 || statement.operands.size() != 1 || statement.trailing_words)) {
        context.error(statement.span, "this is not one expression");
    } else if (found.empty()) {
        report_failed_constant(context, statement.span, [&] {
            probe = ExpressionCompiler(context).compile(*statement.operands.front().value, Unvalued::stops);
        });
    }
    for (std::size_t added = vocabulary.symbols.names().size(); added < scratch.symbols.names().size(); ++added) {
        const std::string& unknown = scratch.symbols.names()[added].text;
        context.error(statement.operands.front().span, fmt::format("the model has no name {}", unknown),
                      suggest_name(vocabulary.symbols, unknown));
    }
    hide_prefix(found, prefix, typed + 1, typed);
    diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    return has_errors(found) ? Operand() : probe;
}

}  // namespace simrun
