#include "output/diagram/wording.hpp"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "compiler/sna.hpp"
#include "source/printable.hpp"

namespace simrun::output {
namespace {

// An argument that uses its own caller's parameter twice doubles at each level, so beyond this formals stay.
constexpr int max_substitutions = 200;

// Copies stretches of the source, and changes the words in them that mean something else here.
class Rewording {
public:
    Rewording(const Translation& translation, FileId file)
        : sources_(translation.model.vocabulary.sources), scopes_(translation.scopes) {
        if (const SourceMap::Instance* instance = sources_.instance(file)) {
            own_prefix_ = instance->name + ".";
        }
    }

    std::string operands(const ast::Statement& statement) {
        rest_ = {statement.span.file, statement.verb.span.end, statement.span.end};
        for (const ast::Operand& operand : statement.operands) {
            for (const ast::Word& place : operand.list) {
                reword(place, Scopes::Use::entity);
            }
            if (operand.value && operand.list.empty()) {
                reword(*operand.value);
            }
        }
        return finish();
    }

    std::string expression(const ast::Expression& expression) {
        copy(expression);
        return finish();
    }

private:
    std::string finish() {
        std::string text = printable(text_.append(sources_.text(rest_)));
        text.erase(std::unique(text.begin(), text.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
                   text.end());
        return boost::trim_copy(text);
    }

    void copy(const ast::Expression& expression) {
        const Span outer = std::exchange(rest_, expression.span);
        reword(expression);
        text_ += sources_.text(std::exchange(rest_, outer));
    }

    void reword(const ast::Expression& expression) {
        if (const auto* word = std::get_if<ast::Word>(&expression.node); word != nullptr && !as_sna(*word)) {
            reword(*word, Scopes::Use::entity);
        } else if (const auto* sna = std::get_if<ast::Sna>(&expression.node)) {
            const bool is_parameter = sna->indirect || sna->sna_class.text == "P" || sna->sna_class.text == "MP";
            reword(sna->specifier, is_parameter ? Scopes::Use::transaction_parameter : Scopes::Use::entity);
        } else if (const auto* call = std::get_if<ast::Call>(&expression.node)) {
            reword(call->name, Scopes::Use::procedure);
        } else if (const auto* cell = std::get_if<ast::Cell>(&expression.node)) {
            reword(cell->matrix, Scopes::Use::entity);
        }
        for (const ast::Expression* inner : subexpressions(expression)) {
            reword(*inner);
        }
    }

    void reword(const ast::Word& word, Scopes::Use use) {
        const Scopes::Meaning meaning = scopes_.resolve(word, use);
        if (meaning.parameter != nullptr && ++substitutions_ <= max_substitutions) {
            skip(word);
            const ast::Expression& argument = *meaning.parameter->expression;
            const bool needs_brackets = std::holds_alternative<ast::Chain>(argument.node);
            text_ += needs_brackets ? "(" : "";
            copy(argument);
            text_ += needs_brackets ? ")" : "";
        } else if (meaning.name != word.text && meaning.name != own_prefix_ + word.text) {
            skip(word);
            text_ += meaning.name;
        }
    }

    void skip(const ast::Word& word) {
        text_ += sources_.text(Span{rest_.file, rest_.begin, word.span.begin});
        rest_.begin = word.span.end;
    }

    const SourceMap& sources_;
    const Scopes& scopes_;
    std::string own_prefix_;
    std::string text_;
    Span rest_;  // of the stretch that is being copied
    int substitutions_ = 0;
};

}  // namespace

std::string worded_operands(const Translation& translation, const ast::Statement& statement) {
    return Rewording(translation, statement.span.file).operands(statement);
}

std::string worded_expression(const Translation& translation, const ast::Expression& expression) {
    return Rewording(translation, expression.span.file).expression(expression);
}

}  // namespace simrun::output
