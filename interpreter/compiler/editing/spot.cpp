#include "compiler/editing/spot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "compiler/reader.hpp"
#include "compiler/script_compiler.hpp"

namespace simrun::compiler::editing {
namespace {

void find_word(Cursor cursor, Spot& spot) {
    using enum Lexeme::Kind;
    for (const Lexeme& lexeme : spot.stretch->lexemes) {
        const bool is_literal = lexeme.kind == comment || lexeme.kind == string || lexeme.kind == number;
        if (lexeme.kind != sign && holds(lexeme.span, cursor)) {
            spot.word = lexeme.span;
            spot.in_literal = is_literal;
            return;
        }
        if (lexeme.span.begin >= cursor.offset) {
            return;
        }
        ++spot.index;
    }
}

void count_operands(const Text& text, std::size_t first, Spot& spot) {
    struct Bracket {
        std::size_t index;
        std::size_t commas = 0;
    };
    std::vector<Bracket> open;
    for (std::size_t index = first; index < spot.index; ++index) {
        const char sign = text.sign(*spot.stretch, index);
        if (sign == '(' || sign == '[') {
            open.push_back({index});
        } else if ((sign == ')' || sign == ']') && !open.empty()) {
            open.pop_back();
        } else if (sign == ',') {
            ++(open.empty() ? spot.operand : open.back().commas);
        } else if (sign == ';') {
            open.clear();
        }
    }
    spot.in_brackets = !open.empty();
    spot.in_subscript = spot.in_brackets && spot.stretch->kind == Stretch::Kind::statement &&
                        text.sign(*spot.stretch, open.back().index) == '[' && open.back().commas == 0;
    for (const Bracket& bracket : open) {
        if (bracket.index > 0 && text.role(*spot.stretch, bracket.index - 1) == Role::procedure) {
            spot.call = {bracket.index - 1, bracket.commas};
        }
    }
}

std::string_view noun_of_argument(const Text& text, const Spot& spot) {
    const Library& library = text.environment().language->library();
    const auto found = library.find(text.word(*spot.stretch, spot.call->name));
    const bool is_known = found != library.end() && spot.call->argument < found->second.parameters.size();
    return is_known ? found->second.parameters[spot.call->argument].kind.noun : std::string_view();
}

// Only a verb knows what its operands are, and that may depend on the others. So the statement is translated on its
// own, with some name at the cursor.
Expectation ask_the_verb(const Text& text, const Spot& spot) {
    Expectation expectation{static_cast<char>('A' + spot.operand)};
    const Span whole = spot.stretch->span;
    Vocabulary vocabulary;
    Diagnostics ignored;
    const FileId file =
        vocabulary.sources.add({}, fmt::format("{}Name{}", text.written({whole.file, whole.begin, spot.word.begin}),
                                               text.written({whole.file, spot.word.end, whole.end})));
    const std::vector<ast::Item> items =
        parse(vocabulary.sources.text(file), file, rules_of(text.environment()), ignored);
    if (items.size() == 1 && verb_of(*text.environment().language, items.front()) == spot.verb) {
        Context trial{text.environment(), vocabulary, ignored, 1};
        trial.expectation = &expectation;
        std::vector<PlacedBlock> blocks;
        compile_script(trial, items, &blocks);
    }
    return expectation;
}

}  // namespace

Spot spot_at(const Text& text, Cursor cursor) {
    Spot spot{{cursor.file, cursor.offset, cursor.offset}, text.stretch_at(cursor.offset)};
    if (spot.stretch == nullptr) {
        return spot;
    }
    find_word(cursor, spot);
    if (const std::size_t verb = verb_index(*spot.stretch); verb < spot.index) {
        spot.verb = text.environment().language->verb(text.word(*spot.stretch, verb));
        spot.at_operator_word = spot.index == verb + 1 && !spot.verb->signature.operator_words.empty();
        count_operands(text, verb + 1, spot);
    } else if (spot.stretch->kind != Stretch::Kind::points) {
        count_operands(text, 0, spot);  // in a label or a procedure
    }
    return spot;
}

Expectation expectation_at(const Text& text, const Spot& spot) {
    if (const std::string_view noun = text.noun_after(*spot.stretch, spot.index - 1); !noun.empty()) {
        return {.noun = noun};
    }
    if (spot.call) {
        return {.noun = noun_of_argument(text, spot)};
    }
    const Verb* verb = spot.verb;
    const bool can_tell = verb != nullptr && spot.operand < verb->signature.operands.size() &&
                          (verb->make_block || verb->make_command || verb->declare) &&
                          (!spot.in_brackets || verb->signature.takes_lists);
    return can_tell ? ask_the_verb(text, spot) : Expectation();
}

}  // namespace simrun::compiler::editing
