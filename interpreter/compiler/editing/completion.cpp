// What may be typed at the cursor.
#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "compiler/editing/editing.hpp"
#include "compiler/editing/glossary.hpp"
#include "compiler/editing/spot.hpp"
#include "parser/scanner.hpp"
#include "source/text.hpp"

namespace simrun::compiler::editing {
namespace {

// How many lexemes the label of a line has, or would have: Part[1..9] has six.
std::size_t label_length(const Text& text, const Stretch& stretch) {
    const std::string_view label = syntax::leading_reference(text.written(stretch.span));
    const auto is_inside = [&](const Lexeme& each) { return each.span.end <= stretch.span.begin + label.size(); };
    return std::max<std::size_t>(1, std::ranges::count_if(stretch.lexemes, is_inside));
}

// The first word of a line, or the one after a label. A label that already has its verb is the user's to choose.
bool may_be_verb(const Text& text, const Spot& spot) {
    if (spot.stretch == nullptr) {
        return true;
    }
    const std::size_t verb = verb_index(*spot.stretch);
    const bool has_verb = verb < spot.stretch->lexemes.size();
    return spot.stretch->kind == Stretch::Kind::statement &&
           (has_verb ? spot.index == verb : spot.index <= label_length(text, *spot.stretch));
}

class Completer {
public:
    Completer(const Program& model, Cursor cursor)
        : language_(*model.environment.language),
          glossary_(model),
          text_(glossary_.text(cursor.file)),
          cursor_(cursor),
          spot_(spot_at(text_, cursor)),
          path_(path_before_word()) {}

    Completions complete() {
        if (spot_.in_literal) {
            return {spot_.word, {}};
        }
        if (may_be_verb(text_, spot_)) {
            add_verbs();
        } else if (spot_.in_subscript && !follows_a_value()) {
            add_expected({});
        } else if (spot_.verb != nullptr && !follows_a_value()) {
            add_operands(spot_.verb->signature);
        } else if (spot_.stretch->kind == Stretch::Kind::procedure) {
            add_expected(expectation_at(text_, spot_));
        }
        Span word = spot_.word;
        word.begin += static_cast<std::uint32_t>(path_of(text_.written(word)).size());
        return {word, std::move(choices_)};
    }

private:
    // Line1. in Line1.Ov, and also where nothing follows the dot yet.
    [[nodiscard]] std::string path_before_word() const {
        return (spot_.stretch != nullptr ? text_.path_before(*spot_.stretch, spot_.index) : "") +
               to_upper(path_of(text_.written(spot_.word)));
    }

    // What is typed there would be a comment.
    [[nodiscard]] bool follows_a_value() const {
        using enum Lexeme::Kind;
        const Lexeme::Kind last = spot_.stretch->lexemes[spot_.index - 1].kind;
        const char closing = text_.sign(*spot_.stretch, spot_.index - 1);
        return last == name || last == number || last == string || closing == ')' || closing == ']';
    }

    void add(std::string_view text, Role role, std::string what = {}) {
        if (offered_.insert(to_upper(text)).second) {
            choices_.push_back({std::string(text), role, std::move(what)});
        }
    }

    void add_verbs() {
        for (const auto& [word, verb] : language_.verbs()) {
            add(word, role_of(verb));
        }
        if (spot_.index == 0) {
            add("PROCEDURE", Role::command);
            add("EXPERIMENT", Role::command);
        }
    }

    void add_operands(const Signature& signature) {
        if (spot_.at_operator_word) {
            for (const std::string& word : signature.operator_words) {
                add(word, Role::keyword);
            }
        }
        if (signature.verb == "INSTANCE") {
            add_names([&](const Definition& each) {
                return (each.kind == Definition::Kind::component) == (spot_.operand == 0);
            });
        } else if (signature.verb == "GLOBAL") {
            cursor_.offset = 0;  // outside the component
            add_names([](const Definition& each) { return !each.scope; });
        } else if (!signature.operands.empty() && (!spot_.at_operator_word || signature.operator_optional)) {
            add_expected(expectation_at(text_, spot_));
        }
    }

    void add_expected(const Expectation& expected) {
        for (const std::string& word : expected.keywords) {
            add(word, Role::keyword);
        }
        if (expected.takes_only_keywords) {
            return;
        }
        add_names([&](const Definition& each) { return !path_.empty() || glossary_.fits(each, expected.noun); });
        if (expected.noun.empty() && path_.empty()) {
            add_values();
        }
    }

    template <class Test>
    void add_names(Test is_wanted) {
        for (const Definition* each : glossary_.visible(cursor_, path_)) {
            // The word being typed may already count as the first use of a name.
            if (!holds(each->span, cursor_) && is_wanted(*each)) {
                add(glossary_.written(*each), Role::name, glossary_.describe(*each));
            }
        }
    }

    void add_values() {
        if (spot_.stretch->kind == Stretch::Kind::procedure && !spot_.in_brackets) {
            for (const std::string_view word : plus_keywords) {
                add(word, Role::keyword);
            }
        }
        for (const auto& [name, attribute] : language_.attributes()) {
            // A random stream goes by its number.
            const bool takes_name = !attribute.stands_alone() && attribute.kind.noun != random_stream_kind.noun;
            add(std::string(name) + (takes_name ? "$" : ""), Role::sna);
        }
        for (const auto& [name, procedure] : language_.library()) {
            if (procedure.refusal.empty()) {
                add(name, Role::procedure);
            }
        }
    }

    const Language& language_;
    Glossary glossary_;
    const Text& text_;
    Cursor cursor_;
    Spot spot_;
    std::string path_;
    std::set<std::string> offered_;
    std::vector<Completion> choices_;
};

}  // namespace

Completions complete(const Program& model, Cursor cursor) {
    return Completer(model, cursor).complete();
}

}  // namespace simrun::compiler::editing
