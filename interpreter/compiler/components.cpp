#include "compiler/components.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compiler/errors/messages.hpp"
#include "compiler/script_compiler.hpp"
#include "compiler/sna.hpp"
#include "parser/ast.hpp"
#include "source/spelling.hpp"

namespace simrun::compiler {
namespace {

// Moves a copy of a statement or procedure into an instance's own file.
class Relocation {
public:
    explicit Relocation(FileId file) : file_(file) {}

    template <class... Parts>
    void all(Parts&... parts) {
        (one(parts), ...);
    }

    [[nodiscard]] std::int64_t terms() const { return terms_; }

private:
    void add_text(const std::string& text) {
        constexpr std::size_t bytes_in_a_term = 200;
        terms_ += static_cast<std::int64_t>(text.size() / bytes_in_a_term);
    }

    template <class T>
    void one(std::vector<T>& list) {
        for (T& each : list) {
            one(each);
        }
    }
    template <class T>
    void one(std::optional<T>& part) {
        if (part) {
            one(*part);
        }
    }
    template <class... Ts>
    void one(std::variant<Ts...>& part) {
        std::visit([this](auto& each) { this->one(each); }, part);
    }

    void one(Span& span) { span.file = file_; }
    void one(ast::Word& word) {
        add_text(word.text);
        all(word.span);
    }
    void one(ast::Number& /*number*/) {}
    void one(ast::String& string) { add_text(string.text); }
    void one(ast::Sna& sna) { all(sna.sna_class, sna.specifier, sna.indices); }
    void one(ast::Call& call) { all(call.name, call.arguments); }
    void one(ast::Cell& cell) { all(cell.matrix, cell.indices); }
    void one(ast::Unary& unary) { all(unary.operand); }
    void one(ast::Chain& chain) { all(chain.terms); }
    void one(ast::Parenthesized& parenthesized) { all(parenthesized.inner); }
    void one(ast::Expression& expression) {
        ++terms_;
        all(expression.node, expression.span);
    }
    void one(ast::Operand& operand) { all(operand.value, operand.list, operand.span); }
    void one(ast::Point& point) { all(point.x, point.y); }
    void one(ast::Statement& s) {
        all(s.label, s.verb, s.operator_word, s.operands, s.points, s.trailing_words, s.span);
    }
    void one(ast::Procedure& procedure) { all(procedure.name, procedure.parameters, procedure.body); }
    void one(ast::plus::Statement& statement) {
        ++terms_;
        all(statement.labels, statement.node, statement.span);
    }
    void one(ast::plus::Assignment& assignment) { all(assignment.target, assignment.indices, assignment.value); }
    void one(ast::plus::CallStatement& statement) { all(statement.call); }
    void one(ast::plus::Compound& compound) { all(compound.statements); }
    void one(ast::plus::If& choice) { all(choice.condition, choice.branches); }
    void one(ast::plus::While& loop) { all(loop.condition, loop.body); }
    void one(ast::plus::Goto& jump) { all(jump.label); }
    void one(ast::plus::Return& result) { all(result.value); }
    void one(ast::plus::Temporary& temporary) { all(temporary.names); }
    void one(ast::plus::TemporaryMatrix& matrix) { all(matrix.name, matrix.sizes); }

    FileId file_;
    std::int64_t terms_ = 0;
};

void relocate(ast::Item& item, FileId file) {
    Relocation(file).all(item);
}

// An estimate of the memory that a copy takes: its expressions and PLUS statements, and more for long texts.
std::int64_t count_terms(ast::Item item) {
    Relocation trial(0);
    trial.all(item);
    return trial.terms();
}

const ast::Statement* as_statement(const ast::Item& item, std::string_view verb) {
    const auto* statement = std::get_if<ast::Statement>(&item);
    return statement != nullptr && statement->verb.text == verb ? statement : nullptr;
}

// The size of some statements after expansion. The counts stop growing once they are beyond their limits.
struct Extent {
    Count instances = 0;
    Count statements = 0;
    Count terms = 0;
    std::size_t depth = 0;
    bool has_blocks = false;
};

struct Component {
    struct Formal {
        std::string name;
        std::optional<ast::Expression> default_value;
    };

    ast::Word name;
    std::vector<Formal> formals = {};
    std::set<std::string> formal_names = {};
    std::vector<ast::Item> items = {};
    std::shared_ptr<Scopes::Body> body = std::make_shared<Scopes::Body>();
    std::optional<Extent> extent = {};
};

class Expander {
public:
    Expander(const Language& language, Model& model, Scopes& scopes, Diagnostics& diagnostics)
        : language_(language),
          sources_(model.vocabulary.sources),
          outline_(model.outline),
          scopes_(scopes),
          diagnostics_(diagnostics) {}

    bool expand(std::vector<ast::Item>& items) {
        std::vector<ast::Item> outer = take_definitions(std::exchange(items, {}));
        const Extent extent = measure(outer);
        if (failed_) {
            return false;
        }
        items.reserve(extent.statements);
        for (ast::Item& item : outer) {
            emit(std::move(item), items);
        }
        return !failed_;
    }

private:
    void error(Span span, std::string message, std::string help = {}, Code code = Code::component_error) {
        diagnostics_.push_back(make_error(code, span, std::move(message), std::move(help)));
        failed_ = true;
        exhausted_ = exhausted_ || is_limit(code) || ++errors_ > max_messages;
    }

    // Null unless the operand is a name and nothing more.
    [[nodiscard]] const ast::Word* plain_name(const std::optional<ast::Expression>& operand) const {
        const auto* word = operand ? std::get_if<ast::Word>(&operand->node) : nullptr;
        return word != nullptr && !as_sna(language_, *word) ? word : nullptr;
    }

    // ---- Definitions

    std::vector<ast::Item> take_definitions(std::vector<ast::Item> items) {
        std::vector<ast::Item> outer;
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

    void refuse_label(const ast::Statement& statement) {
        if (statement.label) {
            error(statement.label->span, fmt::format("{} is not a block, so it takes no label", statement.verb.text));
        }
    }

    bool check_label(const ast::Statement& statement) {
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
        return true;
    }

    Component read_heading(const ast::Statement& heading) {
        Component component{check_label(heading) ? *heading.label : heading.verb};
        failed_ = failed_ || heading.damaged;
        for (const ast::Operand& operand : heading.operands) {
            const ast::Word* formal = plain_name(operand.value);
            if (formal == nullptr || formal->text.find('.') != std::string::npos || operand.suffix != 0) {
                error(operand.span, "a port or parameter must be a plain name, and not an SNA");
            } else if (!component.formal_names.insert(formal->text).second) {
                error(formal->span, fmt::format("{} is in this list twice", formal->text));
            } else if (operand.default_value && !std::holds_alternative<ast::Number>(operand.default_value->node) &&
                       !std::holds_alternative<ast::String>(operand.default_value->node)) {
                error(operand.default_value->span, "a default must be a number or a string");
            } else {
                component.formals.push_back({formal->text, operand.default_value});
            }
        }
        return component;
    }

    void add_globals(Component& component, const ast::Statement& statement) {
        refuse_label(statement);
        for (const ast::Operand& operand : statement.operands) {
            const ast::Word* name = plain_name(operand.value);
            if (name == nullptr || name->text.find('.') != std::string::npos) {
                error(operand.span, "GLOBAL takes plain names");
            } else if (component.formal_names.contains(name->text)) {
                error(operand.span, fmt::format("{} is a port or parameter, so it cannot be GLOBAL", name->text));
            } else {
                component.body->globals.insert(name->text);
            }
        }
    }

    // The commands that may stand in a body are those that define something.
    void add_to_body(Component& component, ast::Item item) {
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

    void close(std::optional<Component>& open) {
        const ast::Word name = open->name;
        if (const auto [first, added] = components_.try_emplace(name.text, std::move(*open)); !added) {
            error(name.span, fmt::format("component {} is defined twice", name.text), "rename one of the two");
            diagnostics_.back().notes.push_back({first->second.name.span, "the first is here"});
        }
        open.reset();
    }

    void close_unended(std::optional<Component>& open) {
        if (open) {
            error(open->name.span, fmt::format("component {} has no ENDCOMPONENT", open->name.text),
                  "end its body with one; a component cannot be defined inside another");
            close(open);
        }
    }

    // ---- Checking the instances, before any is made

    Extent measure(const std::vector<ast::Item>& items) {
        Extent total;
        for (const ast::Item& item : items) {
            const Verb* verb = verb_of(language_, item);
            total.has_blocks = total.has_blocks || (verb != nullptr && verb->make_block);
            ++total.statements;
            const ast::Statement* instance = as_statement(item, "INSTANCE");
            if (Component* component = instance != nullptr && !exhausted_ ? check_instance(*instance) : nullptr) {
                const Extent inner = measure(*component, *instance);
                total = {total.instances + inner.instances + 1, total.statements + inner.statements,
                         total.terms + inner.terms, std::max(total.depth, inner.depth + 1),
                         total.has_blocks || inner.has_blocks};
                check_limits(total, instance->span);
            }
        }
        return total;
    }

    Extent measure(Component& component, const ast::Statement& instance) {
        const std::string& name = component.name.text;
        if (const auto again = std::ranges::find(path_, name); again != path_.end()) {
            error(instance.span, fmt::format("component {0} contains itself: {1} -> {0}", name,
                                             fmt::join(again, path_.end(), " -> ")));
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

    void check_limits(const Extent& extent, Span span) {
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
            error(span, std::move(excess),
                  "this limit is fixed; let one instance serve many, with numbered entities or a shared procedure",
                  Code::fixed_limit);
        }
    }

    Component* check_instance(const ast::Statement& instance) {
        if (instance.damaged || !check_label(instance)) {
            failed_ = true;
            return nullptr;
        }
        const ast::Word* name = instance.operands.empty() ? nullptr : plain_name(instance.operands.front().value);
        if (name == nullptr) {
            error(instance.span, "INSTANCE needs the name of a component", "the form is name INSTANCE component,...");
            return nullptr;
        }
        const auto found = components_.find(name->text);
        if (found == components_.end()) {
            error(name->span, fmt::format("no component is named {}", name->text), suggest(name->text));
            return nullptr;
        }
        check_arguments(instance, found->second);
        return &found->second;
    }

    [[nodiscard]] std::string suggest(const std::string& unknown) const {
        std::vector<std::string_view> known;
        known.reserve(components_.size());
        for (const auto& [name, component] : components_) {
            known.push_back(name);
        }
        const auto closest = closest_word(unknown, known);
        return closest ? fmt::format("did you mean {}?", *closest) : "define it with COMPONENT, or INCLUDE its file";
    }

    static const std::optional<ast::Expression>& argument(const ast::Statement& instance, const Component& component,
                                                          std::size_t index) {
        const bool given = index + 1 < instance.operands.size() && instance.operands[index + 1].value;
        return given ? instance.operands[index + 1].value : component.formals[index].default_value;
    }

    static bool is_given_by_name(const ast::Operand& operand, const Component& component) {
        const ast::Expression* left = operand.value ? ast::left_of_equals(*operand.value) : nullptr;
        const auto* word = left != nullptr ? std::get_if<ast::Word>(&left->node) : nullptr;
        return word != nullptr && component.formal_names.contains(word->text);
    }

    void check_arguments(const ast::Statement& instance, const Component& component) {
        const std::string& name = instance.label->text;
        if (instance.operands.size() - 1 > component.formals.size()) {
            error(instance.operands.back().span,
                  fmt::format("instance {} has {} arguments, but {} takes {}", name, instance.operands.size() - 1,
                              component.name.text, component.formals.size()));
        }
        for (std::size_t index = 0; index < component.formals.size(); ++index) {
            if (!argument(instance, component, index)) {
                error(instance.span,
                      fmt::format("instance {} gives no value for {}", name, component.formals[index].name));
            }
        }
        for (const ast::Operand& operand : instance.operands) {
            if (is_given_by_name(operand, component)) {
                error(operand.span, "arguments go by position, and = would compare; give the value alone");
            }
            if (operand.suffix != 0) {
                error(operand.span, fmt::format("nothing follows this {}", operand.suffix));
            }
        }
    }

    // ---- Making the instances

    void emit(ast::Item item, std::vector<ast::Item>& items) {
        const ast::Statement* instance = as_statement(item, "INSTANCE");
        if (instance == nullptr) {
            items.push_back(std::move(item));
            return;
        }
        const Component& component = components_.at(plain_name(instance->operands.front().value)->text);
        const std::string path = scopes_.resolve(*instance->label).name;
        if (!scopes_.instances.emplace(path, component.extent->has_blocks).second) {
            error(instance->label->span, fmt::format("instance {} is defined twice", path), "rename one of the two");
            return;
        }
        const FileId file = sources_.add_instance(component.name.span.file, {path, instance->span});
        scopes_.add(file, scope_of(*instance, component, path));
        items.push_back(std::move(item));
        for (ast::Item copy : component.items) {
            relocate(copy, file);
            if (const auto* statement = std::get_if<ast::Statement>(&copy)) {
                note_substitutions(*statement);
            }
            emit(std::move(copy), items);
        }
    }

    [[nodiscard]] Scopes::Scope scope_of(const ast::Statement& instance, const Component& component,
                                         const std::string& path) const {
        Scopes::Scope scope{path, component.body, {}};
        for (std::size_t index = 0; index < component.formals.size(); ++index) {
            const std::optional<ast::Expression>& given = argument(instance, component, index);
            const auto kept = std::make_shared<const ast::Expression>(*given);
            const ast::Word* port = plain_name(given) != nullptr ? &std::get<ast::Word>(kept->node) : nullptr;
            scope.arguments.emplace(component.formals[index].name, Scopes::Argument{kept, port, path});
        }
        return scope;
    }

    // ---- What the words of an instance stand for, so that a diagram can show it

    void note_substitutions(const ast::Statement& statement) {
        for (const ast::Operand& operand : statement.operands) {
            for (const ast::Word& place : operand.list) {
                note_substitution(place, Scopes::Use::entity);
            }
            if (operand.value && operand.list.empty()) {
                note_substitutions(*operand.value);
            }
        }
    }

    void note_substitutions(const ast::Expression& expression) {
        if (const auto* word = std::get_if<ast::Word>(&expression.node); word != nullptr && !as_sna(language_, *word)) {
            note_substitution(*word, Scopes::Use::entity);
        } else if (const auto* sna = std::get_if<ast::Sna>(&expression.node)) {
            const Attribute* attribute = language_.attribute(sna->sna_class.text);
            const bool is_parameter =
                sna->indirect || (attribute != nullptr && attribute->kind.noun == parameter_kind.noun);
            note_substitution(sna->specifier, is_parameter ? Scopes::Use::transaction_parameter : Scopes::Use::entity);
        } else if (const auto* call = std::get_if<ast::Call>(&expression.node)) {
            note_substitution(call->name, Scopes::Use::procedure);
        } else if (const auto* cell = std::get_if<ast::Cell>(&expression.node)) {
            note_substitution(cell->matrix, Scopes::Use::entity);
        }
        for (const ast::Expression* inner : subexpressions(expression)) {
            note_substitutions(*inner);
        }
    }

    void note_substitution(const ast::Word& word, Scopes::Use use) {
        Scopes::Meaning meaning = scopes_.resolve(word, use);
        const ast::Expression* value = meaning.parameter != nullptr ? meaning.parameter->expression.get() : nullptr;
        if (meaning.name != word.text) {
            outline_.substitutions[word.span.file].push_back(
                {word.span, std::move(meaning.name), value != nullptr ? std::optional(value->span) : std::nullopt,
                 value != nullptr && std::holds_alternative<ast::Chain>(value->node)});
        }
    }

    const Language& language_;
    SourceMap& sources_;
    Outline& outline_;
    Scopes& scopes_;
    Diagnostics& diagnostics_;
    std::map<std::string, Component> components_;
    std::vector<std::string> path_;  // the components that are being measured
    std::size_t errors_ = 0;
    bool failed_ = false;
    bool exhausted_ = false;
};

}  // namespace

Scopes::Meaning Scopes::resolve(const ast::Word& word, Use use) const {
    const auto found = scopes_.find(word.span.file);
    if (found == scopes_.end()) {
        return {word.text};
    }
    const Scope& scope = *found->second;
    const std::string head = word.text.substr(0, word.text.find('.'));
    const std::string rest = word.text.substr(head.size());
    if (const auto formal = scope.arguments.find(head); formal != scope.arguments.end()) {
        const Argument& argument = formal->second;
        if (argument.port != nullptr) {
            return resolve({argument.port->text + rest, argument.port->span}, use);
        }
        return {scope.path + "." + word.text, rest.empty() ? &argument : nullptr};
    }
    const bool is_shared = use == Use::transaction_parameter || scope.body->globals.contains(head) ||
                           (use == Use::procedure && rest.empty() && !scope.body->procedures.contains(head));
    return {is_shared ? word.text : scope.path + "." + word.text};
}

bool expand_components(const Language& language, Model& model, std::vector<ast::Item>& items, Scopes& scopes,
                       Diagnostics& diagnostics) {
    return Expander(language, model, scopes, diagnostics).expand(items);
}

}  // namespace simrun::compiler
