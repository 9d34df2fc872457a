#include "compiler/components/expansion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/components/constants.hpp"
#include "compiler/components/definitions.hpp"
#include "compiler/components/indexer.hpp"
#include "compiler/components/substitutions.hpp"
#include "compiler/components/syntax_walk.hpp"
#include "compiler/errors/messages.hpp"
#include "compiler/script_compiler.hpp"
#include "compiler/sna.hpp"
#include "engine/entities/stored.hpp"

namespace simrun::compiler {
namespace {

// A copy whose words belong to another file.
template <class Part>
Part moved_to(FileId file, Part part) {
    walk(part, [file](Span& span) { span.file = file; });
    return part;
}

class Expander {
public:
    Expander(Program& model, Scopes& scopes)
        : language_(*model.environment.language),
          model_(model),
          sources_(model.vocabulary.sources),
          arrays_(model.arrays),
          scopes_(scopes),
          diagnostics_(model.diagnostics),
          components_(language_, diagnostics_),
          constants_(language_, scopes, diagnostics_, items_, model.origin.overrides),
          indexer_(scopes, constants_, arrays_, diagnostics_) {}

    bool expand(std::vector<ast::Item>& items) {
        std::vector<ast::Item> outer = components_.take_definitions(std::exchange(items, {}));
        extent_ = components_.measure(outer);
        if (components_.has_failed()) {
            return false;
        }
        for (FileId file = 0; file < sources_.size(); ++file) {
            has_brackets_ = has_brackets_ || sources_.text(file).find('[') != std::string_view::npos;
        }
        items_.reserve(extent_.statements);
        for (ast::Item& item : outer) {
            emit(std::move(item));
        }
        items = std::move(items_);
        return !has_failed() && indexer_.check_members();
    }

private:
    [[nodiscard]] bool has_failed() const { return failed_ || components_.has_failed() || indexer_.has_failed(); }

    void error(Span span, std::string message, std::string help, Code code) {
        diagnostics_.push_back(make_error(code, span, std::move(message), std::move(help)));
        failed_ = true;
    }

    void emit(ast::Item item) {
        auto* statement = std::get_if<ast::Statement>(&item);
        if (statement != nullptr && statement->label && has_range(*statement->label)) {
            repeat(*statement);
            return;
        }
        if (statement != nullptr && !statement->damaged) {
            spread_lists(*statement);
        }
        if (has_brackets_) {
            indexer_.resolve(item);
        }
        if (statement != nullptr) {
            note(*statement);
        }
        if (statement != nullptr && statement->verb.text == "INSTANCE") {
            make_instance(*statement);
        } else {
            items_.push_back(std::move(item));
            constants_.note_last_item();
        }
    }

    void note(const ast::Statement& statement) {
        const Verb* verb = language_.verb(statement.verb.text);
        blocks_ += verb != nullptr && verb->make_block ? 1 : 0;
        const bool is_matrix = statement.verb.text == Matrix::defined_by;
        if (statement.label && (is_matrix || statement.label->text.ends_with(']'))) {
            arrays_.add_label(scopes_.resolve(*statement.label).name, is_matrix);
        }
        if (sources_.instance(statement.span.file) != nullptr) {
            note_substitutions(language_, scopes_, statement, model_);
        }
    }

    // ---- Ranges

    // A range is measured before any of its copies is made. The model's extent has counted one of them already.
    bool has_room_for(const Indexer::Range& range, const Extent& copy, Span span) {
        extent_.add(copy, std::max<Count>(range.size() - 1, 0));
        return components_.check_limits(extent_, span);
    }

    void repeat(ast::Statement& statement) {
        ast::Word& label = *statement.label;
        const std::optional<Indexer::Range> range = indexer_.first_range(label);
        if (!range) {
            return;
        }
        const ast::Subscript& subscript = label.subscripts.front();
        if (!check_counter(subscript) || !has_room_for(*range, components_.extent_of_copy(statement), subscript.span)) {
            return;
        }
        // The range of Part[1..9].Heat only uses the members of Part.
        if (const std::size_t open = label.text.find("[]"); label.text.find('.', open) == std::string::npos) {
            const std::string array = scopes_.resolve({label.text.substr(0, open), label.span}).name;
            arrays_.add_range(array, range->first, range->last, subscript.span);
        }
        // A mistake would be repeated in every copy.
        const std::size_t earlier = diagnostics_.size();
        for (Count index = range->first; index <= range->last && diagnostics_.size() == earlier; ++index) {
            ast::Statement copy = moved_to(add_file_for_copy(statement, index), statement);
            set_first_index(*copy.label, index);
            emit(std::move(copy));
        }
    }

    bool check_counter(const ast::Subscript& range) {
        const std::optional<ast::Word>& counter = range.counter;
        if (counter && (as_sna(language_, *counter) || counter->text.find('.') != std::string::npos)) {
            error(counter->span, fmt::format("{} cannot be the name of a counter", counter->text),
                  "choose a name that is not an SNA and has no dot, such as K", Code::array_error);
            return false;
        }
        return true;
    }

    FileId add_file_for_copy(const ast::Statement& statement, Count index) {
        const std::optional<ast::Word>& counter = statement.label->subscripts.front().counter;
        const FileId around = statement.span.file;
        const SourceMap::Instance* instance = sources_.instance(around);
        const FileId file =
            sources_.add_instance(around, {instance != nullptr ? instance->name : "", statement.span,
                                           fmt::format("{}{}", counter ? counter->text + '=' : "index ", index)});
        Scopes::Scope scope{.path = {}, .body = nullptr, .arguments = {}, .around = around};
        if (counter) {
            scope.arguments.emplace(counter->text,
                                    Scopes::Argument::number(static_cast<double>(index), counter->span, {}));
        }
        scopes_.add(file, std::move(scope));
        return file;
    }

    // (Lane[1..3]) is short for (Lane[1],Lane[2],Lane[3]).
    void spread_lists(ast::Statement& statement) {
        for (ast::Operand& operand : statement.operands) {
            if (std::ranges::none_of(operand.list, has_range)) {
                continue;
            }
            for (ast::Word& word : std::exchange(operand.list, {})) {
                spread(std::move(word), operand.list);
            }
            operand.value.reset();  // the list may now be empty
        }
    }

    void spread(ast::Word word, std::vector<ast::Word>& list) {
        if (!has_range(word)) {
            list.push_back(std::move(word));
            return;
        }
        const std::optional<Indexer::Range> range = indexer_.first_range(word);
        // No list can be longer than the number of places that a model may have.
        constexpr Extent member_extent{.terms = max_expanded_terms / max_expanded_statements};
        if (!range || !has_room_for(*range, member_extent, word.span)) {
            return;
        }
        if (const std::optional<ast::Word>& counter = word.subscripts.front().counter) {
            error(counter->span, "a range in a list has no counter", "write it as in (Lane[1..3])", Code::array_error);
        }
        for (Count index = range->first; index <= range->last && !has_failed(); ++index) {
            ast::Word member = word;
            set_first_index(member, index);
            spread(std::move(member), list);
        }
    }

    // ---- Instances

    // `choice` is the path of the instance that has this one as an implementation, if there is one.
    void make_instance(const ast::Statement& instance, const std::string& choice = {}) {
        // Its name or arguments may be wrong, and that would lead to errors all through its body.
        if (indexer_.has_failed()) {
            return;
        }
        const std::string path = scopes_.resolve(*instance.label).name;
        if (!scopes_.instances.emplace(path, false).second) {
            error(instance.label->span, fmt::format("instance {} is defined twice", path), "rename one of the two",
                  Code::component_error);
            return;
        }
        items_.emplace_back(instance);
        const Count blocks_before = blocks_;
        if (has_choice(instance)) {
            emit_implementations(instance, path);
        } else {
            emit_body(instance, {.path = path, .body = nullptr, .arguments = {}, .choice = choice});
        }
        scopes_.instances[path] = blocks_ > blocks_before;
    }

    // Each is an instance inside this one. Its arguments stay the caller's text.
    void emit_implementations(const ast::Statement& instance, const std::string& path) {
        const FileId file = sources_.add_instance(instance.span.file, {path, instance.span});
        scopes_.add(file, {path, std::make_shared<Scopes::Body>(), {}});
        for (ast::Statement& implementation : components_.implementations_of(instance)) {
            implementation.label->span.file = implementation.verb.span.file = implementation.span.file = file;
            make_instance(implementation, path);
        }
    }

    void emit_body(const ast::Statement& instance, Scopes::Scope scope) {
        const Component& component = components_.component_of(instance);
        scope.body = component.body;
        for (std::size_t index = 0; index < component.formals.size(); ++index) {
            const std::string& formal = component.formals[index].name;
            scope.arguments.emplace(formal, argument_for(scope, formal, component.argument(instance, index)));
        }
        const FileId file = sources_.add_instance(component.name.span.file, {scope.path, instance.span});
        scopes_.add(file, std::move(scope));
        for (const ast::Item& item : component.items) {
            emit(moved_to(file, item));
        }
    }

    [[nodiscard]] Scopes::Argument argument_for(const Scopes::Scope& scope, const std::string& formal,
                                                const std::optional<ast::Expression>& written) const {
        const Overrides& overrides = model_.origin.overrides;
        for (const std::string& key : overrides.empty() ? std::vector<std::string>() : scope.keys_of(formal)) {
            if (const std::optional<double> value = override_for(overrides, key)) {
                return Scopes::Argument::number(*value, written->span, scope.path);
            }
        }
        const auto kept = std::make_shared<const ast::Expression>(*written);
        return {kept, plain_name(language_, written) != nullptr ? &std::get<ast::Word>(kept->node) : nullptr,
                scope.path};
    }

    const Language& language_;
    Program& model_;
    SourceMap& sources_;
    Arrays& arrays_;
    Scopes& scopes_;
    Diagnostics& diagnostics_;
    std::vector<ast::Item> items_;
    Components components_;
    Constants constants_;
    Indexer indexer_;
    Extent extent_;  // of the whole model, as far as its ranges are known
    Count blocks_ = 0;
    bool has_brackets_ = false;  // most models have none, and need no search for subscripts
    bool failed_ = false;
};

}  // namespace

bool expand(Program& model, std::vector<ast::Item>& items, Scopes& scopes) {
    return Expander(model, scopes).expand(items);
}

}  // namespace simrun::compiler
