#include "compiler/components/definitions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "compiler/components/syntax_walk.hpp"
#include "compiler/errors/messages.hpp"
#include "compiler/overrides.hpp"
#include "compiler/script_compiler.hpp"
#include "compiler/sna.hpp"
#include "source/spelling.hpp"

namespace simrun::compiler {
namespace {

// An estimate of the memory that a copy takes: its expressions and PLUS statements, and more for long texts.
Count count_terms(ast::Item item) {
    constexpr std::size_t bytes_in_a_term = 200;
    std::size_t terms = 0;
    walk(
        item, [&](ast::Expression& /*expression*/) { ++terms; }, [&](ast::plus::Statement& /*statement*/) { ++terms; },
        [&](ast::Word& word) { terms += word.text.size() / bytes_in_a_term; },
        [&](ast::String& string) { terms += string.text.size() / bytes_in_a_term; });
    return static_cast<Count>(terms);
}

bool is_simple(const ast::Word& name) {
    return name.text.find_first_of(".[") == std::string::npos;
}

bool is_given_by_name(const ast::Operand& operand, const Component& component) {
    const ast::Expression* left = operand.value ? ast::left_of_equals(*operand.value) : nullptr;
    const auto* word = left != nullptr ? std::get_if<ast::Word>(&left->node) : nullptr;
    return word != nullptr && component.formal_names.contains(word->text);
}

}  // namespace

const ast::Statement* as_statement(const ast::Item& item, std::string_view verb) {
    const auto* statement = std::get_if<ast::Statement>(&item);
    return statement != nullptr && statement->verb.text == verb ? statement : nullptr;
}

bool has_choice(const ast::Statement& instance) {
    return !instance.operands.empty() && !instance.operands.front().list.empty();
}

const ast::Word* plain_name(const Language& language, const std::optional<ast::Expression>& operand) {
    const auto* word = operand ? std::get_if<ast::Word>(&operand->node) : nullptr;
    return word != nullptr && !as_sna(language, *word) ? word : nullptr;
}

void Extent::add(const Extent& other, Count times) {
    instances += times * other.instances;
    statements += times * other.statements;
    terms += times * other.terms;
    depth = std::max(depth, other.depth);
}

const std::optional<ast::Expression>& Component::argument(const ast::Statement& instance, std::size_t index) const {
    const bool given = index + 1 < instance.operands.size() && instance.operands[index + 1].value;
    return given ? instance.operands[index + 1].value : formals[index].default_value;
}

void Components::error(Span span, std::string message, std::string help, Code code) {
    diagnostics_.push_back(make_error(code, span, std::move(message), std::move(help)));
    failed_ = true;
    exhausted_ = exhausted_ || is_limit(code) || ++errors_ > max_messages;
}

// ---- Definitions

std::vector<ast::Item> Components::take_definitions(std::vector<ast::Item> items) {
    std::vector<ast::Item> outer;
    outer.reserve(items.size());
    std::optional<Component> open;
    for (ast::Item& item : items) {
        const ast::Statement* end = as_statement(item, "ENDCOMPONENT");
        const ast::Statement* global = as_statement(item, "GLOBAL");
        if (const ast::Statement* heading = as_statement(item, "COMPONENT")) {
            close_unended(open);
            open = read_heading(*heading);
        } else if (!open && (end != nullptr || global != nullptr)) {
            const ast::Word& verb = std::get<ast::Statement>(item).verb;
            error(verb.span, fmt::format("{} is not inside a component", verb.text), "a COMPONENT must come first");
        } else if (!open) {
            outer.push_back(std::move(item));
        } else if (end != nullptr) {
            refuse_label(*end);
            close(open);
        } else if (global != nullptr) {
            add_globals(*open, *global);
        } else {
            add_to_body(*open, std::move(item));
        }
    }
    close_unended(open);
    return outer;
}

void Components::refuse_label(const ast::Statement& statement) {
    if (statement.label) {
        error(statement.label->span, fmt::format("{} is not a block, so it takes no label", statement.verb.text));
    }
}

bool Components::check_label(const ast::Statement& statement) {
    const std::string& verb = statement.verb.text;
    if (statement.trailing_words) {
        diagnostics_.push_back(make_warning(Code::misread_text, statement.trailing_words,
                                            "this text after the operands is taken as a comment",
                                            "put ; before a comment; between operands put a comma"));
    }
    if (!statement.label) {
        error(statement.verb.span, fmt::format("{} needs a name in front of it", verb));
        return false;
    }
    const ast::Word& label = *statement.label;
    const Verb* same = language_.verb(label.text);
    if (as_sna(language_, label) || label.text.find('.') != std::string::npos ||
        (verb == "COMPONENT" && same != nullptr && same->signature.extension)) {
        error(label.span, fmt::format("{} cannot be the name of this {}", label.text, verb),
              "choose a name that is not an SNA or a verb, and has no dot");
    }
    if (verb == "COMPONENT" && !label.subscripts.empty()) {
        error(label.span, "the name of a component takes no index", "put the range on its INSTANCE");
    }
    return true;
}

Component Components::read_heading(const ast::Statement& heading) {
    Component component{check_label(heading) ? *heading.label : heading.verb};
    failed_ = failed_ || heading.damaged;
    for (const ast::Operand& operand : heading.operands) {
        const ast::Word* formal = plain_name(language_, operand.value);
        const auto usual = operand.default_value.empty() ? std::nullopt : std::optional(operand.default_value.front());
        if (formal == nullptr || !is_simple(*formal) || operand.suffix != 0) {
            error(operand.span, "a port or parameter must be a plain name, and not an SNA");
        } else if (!component.formal_names.insert(formal->text).second) {
            error(formal->span, fmt::format("{} is in this list twice", formal->text));
        } else if (usual && !std::holds_alternative<ast::Number>(usual->node) &&
                   !std::holds_alternative<ast::String>(usual->node)) {
            error(usual->span, "a default must be a number or a string");
        } else {
            component.formals.push_back({formal->text, usual});
        }
    }
    return component;
}

void Components::add_globals(Component& component, const ast::Statement& statement) {
    refuse_label(statement);
    for (const ast::Operand& operand : statement.operands) {
        const ast::Word* name = plain_name(language_, operand.value);
        if (name == nullptr || !is_simple(*name)) {
            error(operand.span, "GLOBAL takes plain names");
        } else if (component.formal_names.contains(name->text)) {
            error(operand.span, fmt::format("{} is a port or parameter, so it cannot be GLOBAL", name->text));
        } else {
            component.body->globals.insert(name->text);
        }
    }
}

// The commands that may stand in a body are those that define something.
void Components::add_to_body(Component& component, ast::Item item) {
    const Verb* verb = verb_of(language_, item);
    if (const auto* procedure = std::get_if<ast::Procedure>(&item)) {
        component.body->procedures.insert(procedure->name.text);
    } else if (verb != nullptr && (verb->make_command || verb->signature.verb == "INCLUDE") &&
               !verb->signature.needs_label && !verb->signature.is_definition) {
        error(std::get<ast::Statement>(item).verb.span,
              fmt::format("{} is not allowed inside a component", verb->signature.verb),
              fmt::format("move it below the ENDCOMPONENT of {}", component.name.text));
    }
    component.items.push_back(std::move(item));
}

void Components::close(std::optional<Component>& open) {
    const ast::Word name = open->name;
    if (const auto [first, added] = components_.try_emplace(name.text, std::move(*open)); !added) {
        error(name.span, fmt::format("component {} is defined twice", name.text), "rename one of the two");
        diagnostics_.back().notes.push_back({first->second.name.span, "the first is here"});
    }
    open.reset();
}

void Components::close_unended(std::optional<Component>& open) {
    if (open) {
        error(open->name.span, fmt::format("component {} has no ENDCOMPONENT", open->name.text),
              "end its body with one; a component cannot be defined inside another");
        close(open);
    }
}

// ---- Checking the instances, before any is made

Extent Components::measure(const std::vector<ast::Item>& items) {
    Extent total;
    for (const ast::Item& item : items) {
        ++total.statements;
        const ast::Statement* instance = as_statement(item, "INSTANCE");
        if (instance != nullptr && !exhausted_) {
            total.add(measure_instance(*instance));
            check_limits(total, instance->span);
        }
    }
    return total;
}

// What the statement adds to itself.
Extent Components::measure_instance(const ast::Statement& instance) {
    Extent inner;
    if (instance.damaged || !check_label(instance)) {
        failed_ = true;
    } else if (!has_choice(instance)) {
        Component* component = check_instance(instance);
        inner = component != nullptr ? measure(*component, instance) : inner;
    } else if (check_choice(instance)) {
        for (const ast::Statement& implementation : implementations_of(instance)) {
            inner.add(measure_instance(implementation));
            ++inner.statements;
        }
    }
    return {inner.instances + 1, inner.statements, inner.terms, inner.depth + 1};
}

Extent Components::measure(Component& component, const ast::Statement& instance) {
    const std::string& name = component.name.text;
    if (const auto again = std::ranges::find(path_, name); again != path_.end()) {
        error(instance.span,
              fmt::format("component {0} contains itself: {1} -> {0}", name, fmt::join(again, path_.end(), " -> ")));
        return {};
    }
    if (!component.extent && path_.size() < max_instance_depth) {
        path_.push_back(name);
        component.extent = measure(component.items);
        path_.pop_back();
        component.extent->terms += static_cast<Count>(component.formals.size());
        for (const ast::Item& item : component.items) {
            component.extent->terms += count_terms(item);
        }
    }
    return component.extent.value_or(Extent{});
}

bool Components::check_limits(const Extent& extent, Span span) {
    std::string excess;
    if (path_.size() + extent.depth > max_instance_depth) {
        excess = fmt::format("instances are nested more than {} deep", max_instance_depth);
    } else if (extent.instances > max_instances) {
        excess = fmt::format("more than {} instances", max_instances);
    } else if (extent.statements > max_expanded_statements) {
        excess = fmt::format("more than {} statements after expansion", max_expanded_statements);
    } else if (extent.terms > max_expanded_terms) {
        excess = fmt::format("more than {} terms of expressions after expansion", max_expanded_terms);
    }
    if (!excess.empty() && !exhausted_) {
        error(span, excess,
              "this limit is fixed; let one instance serve many, with numbered entities or a shared procedure",
              Code::fixed_limit);
    }
    return excess.empty();
}

Component* Components::check_instance(const ast::Statement& instance) {
    const ast::Word* name =
        instance.operands.empty() ? nullptr : plain_name(language_, instance.operands.front().value);
    if (name == nullptr) {
        error(instance.span, "INSTANCE needs the name of a component", "the form is name INSTANCE component,...");
        return nullptr;
    }
    Component* component = find(*name);
    if (component != nullptr) {
        check_arguments(instance, *component);
    }
    return component;
}

bool Components::check_choice(const ast::Statement& instance) {
    const std::vector<ast::Operand>& operands = instance.operands;
    std::set<std::string> seen;
    std::size_t most_formals = 0;
    for (const ast::Word& name : operands.front().list) {
        const Component* component = find(name);
        if (component == nullptr) {
            return false;
        }
        if (!seen.insert(name.text).second) {
            error(name.span, fmt::format("{} is in this list twice", name.text),
                  "to use it with other arguments, put its INSTANCE in a second component");
            return false;
        }
        most_formals = std::max(most_formals, component->formals.size());
    }
    if (operands.size() < 2 || !operands[1].value || !operands[1].list.empty()) {
        error(operands.front().span,
              "a list of components needs a choice after it: an expression that gives 1, 2 and so on",
              "the form is name INSTANCE (component,component),choice,...");
        return false;
    }
    if (operands.size() - 2 > most_formals) {
        error(operands.back().span,
              fmt::format(
                  "this instance has {} arguments after its choice, but no component in its list takes more than {}",
                  operands.size() - 2, most_formals));
        return false;
    }
    return true;
}

Component* Components::find(const ast::Word& name) {
    const auto found = components_.find(name.text);
    if (found == components_.end()) {
        error(name.span, fmt::format("no component is named {}", name.text), suggest(name.text));
        return nullptr;
    }
    return &found->second;
}

std::string Components::suggest(const std::string& unknown) const {
    std::vector<std::string_view> known;
    known.reserve(components_.size());
    for (const auto& [name, component] : components_) {
        known.push_back(name);
    }
    const auto closest = closest_word(unknown, known);
    return closest ? fmt::format("did you mean {}?", *closest) : "define it with COMPONENT, or INCLUDE its file";
}

void Components::check_arguments(const ast::Statement& instance, const Component& component) {
    const std::string name = without_indices(instance.label->text);
    if (instance.operands.size() - 1 > component.formals.size()) {
        error(instance.operands.back().span,
              fmt::format("instance {} has {} arguments, but {} takes {}", name, instance.operands.size() - 1,
                          component.name.text, component.formals.size()));
    }
    for (std::size_t index = 0; index < component.formals.size(); ++index) {
        if (!component.argument(instance, index)) {
            error(instance.span, fmt::format("instance {} gives no value for {}", name, component.formals[index].name));
        }
    }
    for (const ast::Operand& operand : instance.operands) {
        if (is_given_by_name(operand, component)) {
            error(operand.span, "arguments go by position, and = would compare; give the value alone");
        }
        if (!operand.list.empty()) {
            error(operand.span, "an argument cannot be a list", "pass each name alone, or the name of an array");
        }
        if (operand.suffix != 0) {
            error(operand.span, fmt::format("nothing follows this {}", operand.suffix));
        }
    }
}

// ---- For making the instances

const Component& Components::component_of(const ast::Statement& instance) const {
    return components_.at(std::get<ast::Word>(instance.operands.front().value->node).text);
}

std::vector<ast::Statement> Components::implementations_of(const ast::Statement& instance) const {
    std::vector<ast::Statement> implementations;
    for (const ast::Word& name : instance.operands.front().list) {
        ast::Statement& plain = implementations.emplace_back();
        plain.label = name;
        plain.verb = instance.verb;
        plain.span = instance.span;
        plain.operands.push_back({.value = ast::Expression{name, name.span}, .span = name.span});
        const std::size_t end = std::min(instance.operands.size(), 2 + components_.at(name.text).formals.size());
        for (std::size_t index = 2; index < end; ++index) {
            plain.operands.push_back(instance.operands[index]);
        }
    }
    return implementations;
}

Extent Components::extent_of_copy(const ast::Statement& statement) const {
    const bool is_instance = statement.verb.text == "INSTANCE";
    Extent extent{.instances = is_instance ? 1 : 0, .statements = 1, .terms = count_terms(statement)};
    if (is_instance && has_choice(statement)) {
        for (const ast::Statement& implementation : implementations_of(statement)) {
            extent.add(extent_of_copy(implementation));
        }
    } else if (is_instance) {
        extent.add(*component_of(statement).extent);
    }
    return extent;
}

}  // namespace simrun::compiler
