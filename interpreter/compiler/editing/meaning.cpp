// What the word at the cursor is, and where it is defined.
#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compiler/editing/editing.hpp"
#include "compiler/editing/glossary.hpp"
#include "compiler/editing/spot.hpp"
#include "compiler/sna.hpp"

namespace simrun::compiler::editing {
namespace {

std::optional<Meaning> included_file(const SourceMap& sources, const Spot& spot, Cursor cursor) {
    for (FileId file = 0; file < sources.size(); ++file) {
        const std::optional<Span> statement = sources.included_from(file);
        if (statement && holds(*statement, cursor) && sources.instance(file) == nullptr) {
            return Meaning{spot.word, Role::string, {}, "file", Span{file, 0, 0}};
        }
    }
    return std::nullopt;
}

// One name may be a queue and a table at once. What the statement expects there decides.
const Definition* definition_of(const Glossary& glossary, const Spot& spot, Cursor cursor) {
    const Text& text = glossary.text(cursor.file);
    const std::string name = text.path_before(*spot.stretch, spot.index) + text.word(*spot.stretch, spot.index);
    const bool is_called = text.role(*spot.stretch, spot.index) == Role::procedure;
    std::vector<const Definition*> found = glossary.visible(cursor, path_of(name));
    std::erase_if(found, [&](const Definition* each) {
        return each->name != name.substr(path_of(name).size()) ||
               (is_called && each->kind != Definition::Kind::procedure);
    });
    const std::string_view noun = expectation_at(text, spot).noun;
    const auto best = std::ranges::min_element(found, {}, [&](const Definition* each) {
        return std::pair(!holds(each->span, cursor), !glossary.fits(*each, noun));
    });
    return best != found.end() ? *best : nullptr;
}

}  // namespace

std::optional<Meaning> meaning_at(const Program& model, Cursor cursor) {
    const Glossary glossary(model);
    const Text& text = glossary.text(cursor.file);
    const Spot spot = spot_at(text, cursor);
    if (spot.word.begin == spot.word.end) {
        return std::nullopt;
    }
    const Role role = text.role(*spot.stretch, spot.index);
    if (spot.in_literal) {
        return role == Role::string ? included_file(model.vocabulary.sources, spot, cursor) : std::nullopt;
    }
    const Language& language = *model.environment.language;
    const std::string word = text.word(*spot.stretch, spot.index);
    if (role == Role::sna) {
        const std::optional<WrittenSna> sna = as_sna(language, ast::Word{word, {}});
        return Meaning{spot.word, role, sna ? sna->sna_class : word};
    }
    if (role == Role::block || role == Role::command || role == Role::keyword) {
        return Meaning{spot.word, role, word};
    }
    if (const Definition* found = definition_of(glossary, spot, cursor)) {
        return Meaning{spot.word,   Role::name,
                       word,        glossary.describe(*found),
                       found->span, found->kind == Definition::Kind::first_use};
    }
    const bool is_in_library = role == Role::procedure && language.library().contains(word);
    return is_in_library ? std::optional(Meaning{spot.word, role, word}) : std::nullopt;
}

}  // namespace simrun::compiler::editing
