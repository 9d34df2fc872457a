#include "compiler/editing/glossary.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "compiler/components/definitions.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::compiler::editing {
namespace {

using Kind = Definition::Kind;

Definition definition_at(Kind kind, const Text& text, const Stretch& stretch, std::size_t index,
                         std::optional<Span> scope) {
    return {kind, text.word(stretch, index), stretch.lexemes[index].span, scope};
}

bool is_name(const Stretch& stretch, std::size_t index) {
    return index < stretch.lexemes.size() && stretch.lexemes[index].kind == Lexeme::Kind::name;
}

// From the COMPONENT at `first` to its ENDCOMPONENT, or to the end of the text if that is still to be typed.
Span body_from(const Text& text, const Stretch& first) {
    const Stretch* last = &first;
    while (last != &text.stretches().back() && text.word(*last, verb_index(*last)) != "ENDCOMPONENT") {
        ++last;
    }
    return {first.span.file, first.span.begin, last->span.end};
}

std::string last_part(const std::string& name) {
    return name.substr(path_of(name).size());
}

}  // namespace

Glossary::Glossary(const Program& model) : sources_(model.vocabulary.sources) {
    for (FileId file = 0; file < sources_.size(); ++file) {
        if (files_.emplace(sources_.name(file), file).second) {
            add_text(texts_.try_emplace(file, model.environment, sources_.text(file), file).first->second);
        }
    }
    for (const auto& [key, entry] : model.outline.definitions.entries) {
        defined_as_[last_part(model.vocabulary.symbols.text(key.second))].insert(key.first);
    }
    add_first_uses(model);
}

void Glossary::add_text(const Text& text) {
    std::optional<std::size_t> component;
    for (const Stretch& stretch : text.stretches()) {
        if (component && stretch.span.begin > definitions_[*component].body.end) {
            component.reset();
        }
        if (stretch.kind == Stretch::Kind::statement) {
            add_statement(text, stretch, component);
        } else if (stretch.kind == Stretch::Kind::procedure) {
            add_procedure(text, stretch, component ? std::optional(definitions_[*component].body) : std::nullopt);
        }
    }
}

void Glossary::add_statement(const Text& text, const Stretch& stretch, std::optional<std::size_t>& open_component) {
    const std::size_t at_verb = verb_index(stretch);
    const std::string verb = text.word(stretch, at_verb);
    if (verb == "GLOBAL" && open_component) {
        for (std::size_t index = at_verb + 1; index < stretch.lexemes.size(); ++index) {
            definitions_[*open_component].globals.insert(text.word(stretch, index));
        }
    }
    if (stretch.lexemes.empty() || stretch.lexemes.front().kind != Lexeme::Kind::label) {
        return;
    }
    for (std::size_t index = 1; index < at_verb; ++index) {
        if (text.sign(stretch, index) == '[' && is_name(stretch, index + 1) && text.sign(stretch, index + 2) == '=') {
            definitions_.push_back(definition_at(Kind::local, text, stretch, index + 1, stretch.span));
        }
    }
    // Part[3].Heat does not define Part.
    if (at_verb > 1 && text.sign(stretch, at_verb - 2) == '.') {
        return;
    }
    const auto scope = open_component ? std::optional(definitions_[*open_component].body) : std::nullopt;
    Definition& added = definitions_.emplace_back(definition_at(Kind::statement, text, stretch, 0, scope));
    added.verb = text.environment().language->verb(verb);
    if (verb == "INSTANCE") {
        added.component = text.word(stretch, at_verb + (text.sign(stretch, at_verb + 1) == '(' ? 2 : 1));
    } else if (verb == "COMPONENT" && !open_component) {
        added.kind = Kind::component;
        added.body = body_from(text, stretch);
        open_component = components_.emplace_back(definitions_.size() - 1);
        add_parameters(text, stretch, *open_component);
    }
}

void Glossary::add_parameters(const Text& text, const Stretch& stretch, std::size_t component) {
    for (std::size_t index = 0; index < stretch.lexemes.size(); ++index) {
        if (is_name(stretch, index)) {
            const std::string_view name = text.written(stretch.lexemes[index].span);
            const bool has_default = text.sign(stretch, index + 1) == '=';
            definitions_[component].parameters.push_back(has_default ? fmt::format("[{}]", name) : std::string(name));
            definitions_.push_back(definition_at(Kind::parameter, text, stretch, index, definitions_[component].body));
        }
    }
}

void Glossary::add_procedure(const Text& text, const Stretch& stretch, std::optional<Span> scope) {
    if (!is_name(stretch, 1)) {
        return;
    }
    Definition procedure = definition_at(Kind::procedure, text, stretch, 1, scope);
    bool in_heading = true;
    bool in_temporary = false;
    for (std::size_t index = 2; index < stretch.lexemes.size(); ++index) {
        const Lexeme& lexeme = stretch.lexemes[index];
        const char sign = text.sign(stretch, index);
        if (lexeme.kind == Lexeme::Kind::keyword || sign == ')' || sign == '[' || sign == ';') {
            in_heading = false;
            in_temporary =
                lexeme.kind == Lexeme::Kind::keyword && (in_temporary || text.word(stretch, index) == "TEMPORARY");
        } else if (lexeme.kind == Lexeme::Kind::label || (is_name(stretch, index) && (in_heading || in_temporary))) {
            definitions_.push_back(definition_at(Kind::local, text, stretch, index, stretch.span));
            if (in_heading) {
                procedure.parameters.emplace_back(text.written(lexeme.span));
            }
        }
    }
    definitions_.push_back(std::move(procedure));
}

void Glossary::add_first_uses(const Program& model) {
    std::set<std::pair<FileId, std::uint32_t>> seen;  // all instances of a component share its words
    for (NameId name = 0; name < model.outline.names.size(); ++name) {
        const NameUse& use = model.outline.names[name];
        if (use.kinds.empty() || !use.first) {
            continue;
        }
        Span span = name_at_end(sources_, *use.first);
        span.file = files_.at(sources_.name(span.file));
        const std::string& full_name = model.vocabulary.symbols.text(name);
        const Definition* component = path_of(full_name).empty() ? nullptr : component_around({span.file, span.begin});
        // A port is another word for its caller's name.
        if (to_upper(sources_.text(span)) == last_part(full_name) && seen.emplace(span.file, span.begin).second) {
            definitions_.push_back({.kind = Kind::first_use,
                                    .name = last_part(full_name),
                                    .span = span,
                                    .scope = component != nullptr ? std::optional(component->body) : std::nullopt,
                                    .nouns = std::set<std::string_view>(use.kinds.begin(), use.kinds.end())});
        }
    }
}

const Definition* Glossary::component_around(Cursor cursor) const {
    const auto found =
        std::ranges::find_if(components_, [&](std::size_t each) { return holds(definitions_[each].body, cursor); });
    return found != components_.end() ? &definitions_[*found] : nullptr;
}

std::vector<const Definition*> Glossary::visible(Cursor cursor, std::string_view path) const {
    if (std::cmp_greater(std::ranges::count(path, '.'), max_instance_depth)) {
        return {};
    }
    if (!path.empty()) {
        const std::size_t dot = path.find('.');
        const Definition* instance = find(Kind::statement, path.substr(0, dot), cursor);
        const Definition* component =
            instance != nullptr ? find(Kind::component, instance->component, cursor) : nullptr;
        if (component == nullptr) {
            return {};
        }
        std::vector<const Definition*> inside =
            visible({component->body.file, component->body.begin}, path.substr(dot + 1));
        std::erase_if(inside, [](const Definition* each) { return !each->scope || each->kind == Kind::parameter; });
        return inside;
    }
    const Definition* component = component_around(cursor);
    const auto is_shared = [&](const Definition& each) {
        return component == nullptr || each.kind == Kind::component || each.kind == Kind::procedure ||
               component->globals.contains(each.name) || each.nouns.contains(parameter_kind.noun);
    };
    std::vector<const Definition*> found;
    for (const Definition& each : definitions_) {
        if (each.scope ? holds(*each.scope, cursor) : is_shared(each)) {
            found.push_back(&each);
        }
    }
    std::ranges::stable_sort(found, {},
                             [](const Definition* each) { return std::pair(each->kind != Kind::local, !each->scope); });
    return found;
}

const Definition* Glossary::find(Kind kind, std::string_view name, Cursor cursor) const {
    const std::vector<const Definition*> all = visible(cursor, path_of(name));
    name.remove_prefix(path_of(name).size());
    const auto found =
        std::ranges::find_if(all, [&](const Definition* each) { return each->kind == kind && each->name == name; });
    return found != all.end() ? *found : nullptr;
}

std::set<std::string_view> Glossary::nouns_of(const Definition& definition) const {
    if (definition.verb == nullptr || definition.kind != Kind::statement) {
        return definition.nouns;
    }
    if (definition.verb->make_block || !definition.component.empty()) {
        return {block_kind.noun};
    }
    // A component that has no instance yet is not translated, and neither is a line with an error.
    for (const auto& [name, attribute] : texts_.begin()->second.environment().language->attributes()) {
        if (attribute.kind.defined_by == definition.verb->signature.verb) {
            return {attribute.kind.noun};
        }
    }
    const auto found = defined_as_.find(definition.name);
    return found != defined_as_.end() ? found->second : std::set{Definitions::user_variable};
}

bool Glossary::fits(const Definition& definition, std::string_view noun) const {
    if (definition.kind == Kind::parameter || definition.kind == Kind::local) {
        return true;
    }
    if (definition.kind == Kind::procedure) {
        return noun.empty();
    }
    // An operand may take a "place or event".
    const std::string wanted = fmt::format(" or {} or ", noun.empty() ? Definitions::user_variable : noun);
    return std::ranges::any_of(nouns_of(definition), [&](std::string_view own) {
        return wanted.find(fmt::format(" or {} or ", own)) != std::string::npos;
    });
}

std::string Glossary::describe(const Definition& definition) const {
    switch (definition.kind) {
    case Kind::component:
        return "component";
    case Kind::procedure:
        return "procedure";
    case Kind::parameter:
        return "parameter of the component";
    case Kind::local:
        return "local name";
    default:
        return definition.component.empty() ? fmt::to_string(fmt::join(nouns_of(definition), ", ")) : "instance";
    }
}

}  // namespace simrun::compiler::editing
