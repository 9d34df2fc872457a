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
    Expander(const Language& language, Model& model, Arrays& arrays, Scopes& scopes, Diagnostics& diagnostics)
        : language_(language),
          model_(model),
          sources_(model.vocabulary.sources),
          arrays_(arrays),
          scopes_(scopes),
          diagnostics_(diagnostics),
          components_(language, diagnostics),
          constants_(language, scopes, diagnostics, &items_),
          indexer_(scopes, constants_, arrays, diagnostics) {}

    bool expand(std::vector<ast::Item>& items) {
        std::vector<ast::Item> outer = components_.take_definitions(std::exchange(items, {}));
        extent_ = components_.measure(outer);
        if (components_.has_failed()) {
            return false;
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
        indexer_.resolve(item);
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
        if (!range || !has_room_for(*range, {.terms = 1}, word.span)) {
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

    void make_instance(const ast::Statement& instance) {
        // Its name or arguments may be wrong, and that would lead to errors all through its body.
        if (indexer_.has_failed()) {
            return;
        }
        const Component& component = components_.component_of(instance);
        const std::string path = scopes_.resolve(*instance.label).name;
        if (!scopes_.instances.emplace(path, false).second) {
            error(instance.label->span, fmt::format("instance {} is defined twice", path), "rename one of the two",
                  Code::component_error);
            return;
        }
        const FileId file = sources_.add_instance(component.name.span.file, {path, instance.span});
        scopes_.add(file, scope_of(instance, component, path));
        items_.emplace_back(instance);
        const Count blocks_before = blocks_;
        for (const ast::Item& item : component.items) {
            emit(moved_to(file, item));
        }
        scopes_.instances[path] = blocks_ > blocks_before;
    }

    [[nodiscard]] Scopes::Scope scope_of(const ast::Statement& instance, const Component& component,
                                         const std::string& path) const {
        Scopes::Scope scope{path, component.body, {}};
        for (std::size_t index = 0; index < component.formals.size(); ++index) {
            const std::optional<ast::Expression>& given = component.argument(instance, index);
            const auto kept = std::make_shared<const ast::Expression>(*given);
            const ast::Word* port =
                plain_name(language_, given) != nullptr ? &std::get<ast::Word>(kept->node) : nullptr;
            scope.arguments.emplace(component.formals[index].name, Scopes::Argument{kept, port, path});
        }
        return scope;
    }

    const Language& language_;
    Model& model_;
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
    bool failed_ = false;
};

}  // namespace

bool expand(const Language& language, Model& model, Arrays& arrays, std::vector<ast::Item>& items, Scopes& scopes,
            Diagnostics& diagnostics) {
    return Expander(language, model, arrays, scopes, diagnostics).expand(items);
}

}  // namespace simrun::compiler
