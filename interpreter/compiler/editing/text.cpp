#include "compiler/editing/text.hpp"

#include <algorithm>

#include "compiler/reader.hpp"
#include "compiler/sna.hpp"
#include "parser/parser.hpp"
#include "source/text.hpp"

namespace simrun::compiler::editing {

Role role_of(const Verb& verb) {
    return verb.make_block ? Role::block : Role::command;
}

std::size_t verb_index(const Stretch& stretch) {
    return std::ranges::find(stretch.lexemes, Lexeme::Kind::verb, &Lexeme::kind) - stretch.lexemes.begin();
}

Text::Text(const Environment& environment, std::string_view text, FileId file)
    : environment_(environment), text_(text), stretches_(find_stretches(text, file, rules_of(environment))) {}

const Stretch* Text::stretch_at(std::uint32_t offset) const {
    const auto found =
        std::ranges::lower_bound(stretches_, offset, {}, [](const Stretch& each) { return each.span.end; });
    return found != stretches_.end() && found->span.begin <= offset ? &*found : nullptr;
}

std::string Text::word(const Stretch& stretch, std::size_t index) const {
    return index < stretch.lexemes.size() ? to_upper(written(stretch.lexemes[index].span)) : std::string();
}

char Text::sign(const Stretch& stretch, std::size_t index) const {
    const bool is_sign = index < stretch.lexemes.size() && stretch.lexemes[index].kind == Lexeme::Kind::sign;
    // The two dots of a range are one lexeme, which is not a dot.
    return is_sign && written(stretch.lexemes[index].span) != ".." ? text_[stretch.lexemes[index].span.begin] : '\0';
}

std::string Text::path_before(const Stretch& stretch, std::size_t index) const {
    std::string path;
    while (sign(stretch, index - 1) == '.') {
        index -= 2;
        for (int open = 0; index < stretch.lexemes.size() && (open > 0 || sign(stretch, index) == ']'); --index) {
            open += sign(stretch, index) == ']' ? 1 : sign(stretch, index) == '[' ? -1 : 0;
        }
        path.insert(0, word(stretch, index) + '.');
    }
    return path;
}

std::string_view Text::noun_after(const Stretch& stretch, std::size_t index) const {
    const char own = sign(stretch, index);
    if (own == indirection_sign() || (own == '$' && sign(stretch, index - 1) == indirection_sign())) {
        return parameter_kind.noun;
    }
    const Attribute* attribute = own == '$' ? environment_.language->attribute(word(stretch, index - 1)) : nullptr;
    return attribute != nullptr ? attribute->kind.noun : std::string_view();
}

Role Text::role_of_name(const Stretch& stretch, std::size_t index) const {
    if (!noun_after(stretch, index - 1).empty()) {
        return Role::name;
    }
    const Language& language = *environment_.language;
    const ast::Word name{word(stretch, index), {}};
    const char next = sign(stretch, index + 1);
    if (next == '$' || next == indirection_sign()) {
        const Attribute* attribute = language.attribute(name.text);
        if (attribute != nullptr && !attribute->stands_alone()) {
            return Role::sna;
        }
    }
    if (as_sna(language, name)) {
        return Role::sna;
    }
    return next == '(' ? Role::procedure : Role::name;
}

Role Text::role(const Stretch& stretch, std::size_t index) const {
    using enum Lexeme::Kind;
    const bool in_points = stretch.kind == Stretch::Kind::points;
    switch (stretch.lexemes[index].kind) {
    case comment:
        return Role::comment;
    case label:
        return Role::label;
    case verb:
        return role_of(*environment_.language->verb(word(stretch, index)));
    case operator_word:
    case keyword:
        return Role::keyword;
    case name:
        return role_of_name(stretch, index);
    case number:
        return in_points ? Role::points : Role::number;
    case string:
        return Role::string;
    default:
        return noun_after(stretch, index).empty() ? Role::sign : Role::sna;
    }
}

std::vector<Token> tokens_of(const Environment& environment, std::string_view text) {
    const Text cut(environment, text, 0);
    std::vector<Token> tokens;
    for (const Stretch& stretch : cut.stretches()) {
        for (std::size_t index = 0; index < stretch.lexemes.size(); ++index) {
            tokens.push_back({cut.role(stretch, index), stretch.lexemes[index].span});
        }
    }
    return tokens;
}

}  // namespace simrun::compiler::editing
