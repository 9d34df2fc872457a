#include "parser/lexer.hpp"

#include <algorithm>
#include <utility>

#include "parser/scanner.hpp"
#include "source/number.hpp"

namespace simrun::parser::syntax {
namespace {

struct Piece {
    Lexeme::Kind kind;
    std::string_view text;
};

std::string_view leading_number(std::string_view text) {
    double value = 0;
    if (after(leading_digits(text), text).starts_with("..")) {
        return leading_digits(text);  // the start of a range
    }
    const bool may_be_one = is_digit(text.front()) || text.front() == '.';
    return text.substr(0,
                       may_be_one ? read_double(text.data(), text.data() + text.size(), value).ptr - text.data() : 0);
}

// `text` is not empty, and does not start with a space.
Piece leading_piece(std::string_view text) {
    using enum Lexeme::Kind;
    if (const std::string_view word = leading_name(text); !word.empty()) {
        return {name, word};
    }
    if (const std::string_view figures = leading_number(text); !figures.empty()) {
        return {number, figures};
    }
    if (text.starts_with('"')) {
        return {string, leading_string(text)};
    }
    if (text.starts_with('\'')) {
        const std::string_view word = leading_name(text.substr(1));
        if (!word.empty() && after(word, text).starts_with('\'')) {
            return {keyword, text.substr(0, word.size() + 2)};
        }
    }
    return {sign, text.starts_with("..") ? text.substr(0, 2) : first_character(text).bytes};
}

Piece leading_plus_piece(std::string_view text, bool follows_dollar) {
    if (text.starts_with("/*")) {
        return {Lexeme::Kind::comment, text};  // it is never closed
    }
    Piece piece = leading_piece(text);
    if (piece.kind != Lexeme::Kind::name || follows_dollar) {
        return piece;
    }
    const std::string_view next = after_name(text);
    if (std::ranges::any_of(plus_keywords, [&](std::string_view word) { return starts_with_keyword(text, word); })) {
        piece.kind = Lexeme::Kind::keyword;
    } else if (next.starts_with(':') && !next.starts_with(":=")) {
        piece.kind = Lexeme::Kind::label;
    }
    return piece;
}

void mark(Stretch& stretch, const ast::Word& word, Lexeme::Kind kind) {
    // Of a label with a subscript, only the name is marked.
    const auto starts_word = [&](const Lexeme& each) {
        return each.span.begin == word.span.begin && each.span.end <= word.span.end;
    };
    if (const auto found = std::ranges::find_if(stretch.lexemes, starts_word); found != stretch.lexemes.end()) {
        found->kind = kind;
    }
}

}  // namespace

void Lexer::add(Stretch::Kind kind, std::string_view text) {
    add_comments_before(text);
    Stretch& stretch = stretches_.emplace_back(Stretch{kind, {}});
    const bool is_plus = kind == Stretch::Kind::procedure;
    std::string_view rest = text;
    while (true) {
        const std::string_view next = is_plus ? after_plus_spaces(rest) : after_spaces(rest);
        add_inner_comments(before(next, rest), stretch);
        rest = next;
        if (is_plus ? rest.empty() : at_statement_end(rest)) {
            break;
        }
        const Piece piece = is_plus ? leading_plus_piece(rest, before(rest, text).ends_with('$')) : leading_piece(rest);
        stretch.lexemes.push_back({piece.kind, state_.span(piece.text)});
        rest = after(piece.text, rest);
    }
    stretch.span = state_.span(before(rest, text));
    rest_ = state_.text.substr(stretch.span.end);
}

void Lexer::add_statement(std::string_view line, const ast::Statement& statement) {
    const Span whole = state_.span(line);
    add(Stretch::Kind::statement,
        statement.trailing_words ? line.substr(0, statement.trailing_words->begin - whole.begin) : line);
    Stretch& stretch = stretches_.back();
    if (statement.label) {
        mark(stretch, *statement.label, Lexeme::Kind::label);
    }
    mark(stretch, statement.verb, Lexeme::Kind::verb);
    if (statement.operator_word) {
        mark(stretch, *statement.operator_word, Lexeme::Kind::operator_word);
    }
}

std::vector<Stretch> Lexer::finish(std::string_view unread) {
    add_comments_before(unread);
    return std::move(stretches_);
}

void Lexer::add_comments_before(std::string_view text) {
    for (std::string_view gap = before(text, rest_); !gap.empty(); gap = after_line(gap)) {
        if (const std::string_view comment = after_spaces(first_line(gap)); !comment.empty()) {
            const Span span = state_.span(comment);
            stretches_.push_back({Stretch::Kind::comment, span, {{Lexeme::Kind::comment, span}}});
        }
    }
}

void Lexer::add_inner_comments(std::string_view gap, Stretch& stretch) const {
    for (; !gap.empty(); gap = after_line(gap)) {
        if (const std::string_view comment = after_spaces(first_line(gap)); !comment.empty()) {
            stretch.lexemes.push_back({Lexeme::Kind::comment, state_.span(comment)});
        }
    }
}

}  // namespace simrun::parser::syntax
