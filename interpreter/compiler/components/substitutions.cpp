#include "compiler/components/substitutions.hpp"

#include <span>
#include <utility>

#include "compiler/sna.hpp"
#include "engine/graph/reference.hpp"

namespace simrun::compiler {
namespace {

class SubstitutionFinder {
public:
    SubstitutionFinder(const Language& language, const Scopes& scopes, Model& model)
        : language_(language), scopes_(scopes), model_(model) {}

    void note_all(const ast::Statement& statement) {
        // The first operand of an INSTANCE names components, which are the same everywhere.
        for (const ast::Operand& operand :
             std::span(statement.operands).subspan(statement.verb.text == "INSTANCE" ? 1 : 0)) {
            for (const ast::Word& place : operand.list) {
                note(place, Scopes::Use::entity);
            }
            if (operand.value && operand.list.empty()) {
                note_all(*operand.value);
            }
        }
    }

private:
    void note_all(const ast::Expression& expression) {
        if (const auto* word = std::get_if<ast::Word>(&expression.node); word != nullptr && !as_sna(language_, *word)) {
            note(*word, Scopes::Use::entity);
        } else if (const auto* sna = std::get_if<ast::Sna>(&expression.node)) {
            const Attribute* attribute = language_.attribute(sna->sna_class.text);
            const bool is_parameter =
                sna->indirect || (attribute != nullptr && attribute->kind.noun == parameter_kind.noun);
            note(sna->specifier, is_parameter ? Scopes::Use::transaction_parameter : Scopes::Use::entity);
        } else if (const auto* call = std::get_if<ast::Call>(&expression.node)) {
            note(call->name, Scopes::Use::procedure);
        } else if (const auto* cell = std::get_if<ast::Cell>(&expression.node)) {
            note(cell->matrix, Scopes::Use::entity);
        }
        for (const ast::Expression* inner : subexpressions(expression)) {
            note_all(*inner);
        }
    }

    void note(const ast::Word& word, Scopes::Use use) {
        Scopes::Meaning meaning = scopes_.resolve(word, use);
        Substitution substitution{word.span, std::move(meaning.name), std::nullopt};
        if (const Scopes::Argument* argument = meaning.parameter; argument != nullptr && argument->is_written) {
            substitution.argument = argument->expression->span;
            substitution.needs_parentheses = std::holds_alternative<ast::Chain>(argument->expression->node);
        } else if (argument != nullptr) {
            substitution.name = argument->text(model_.vocabulary.sources);
        } else if (substitution.name == word.text && word.text.find('[') == std::string::npos) {
            return;
        }
        // All the places of (Lane[1..3]) come from one word, which is best left as it is written.
        if (model_.vocabulary.sources.text(word.span).find("..") == std::string_view::npos) {
            model_.outline.substitutions[word.span.file].push_back(std::move(substitution));
        }
    }

    const Language& language_;
    const Scopes& scopes_;
    Model& model_;
};

}  // namespace

void note_substitutions(const Language& language, const Scopes& scopes, const ast::Statement& statement, Model& model) {
    SubstitutionFinder(language, scopes, model).note_all(statement);
}

}  // namespace simrun::compiler
