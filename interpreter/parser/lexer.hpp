// Cuts a text into stretches and lexemes. The parser tells it what each line is, so the two cannot disagree.
#pragma once

#include <string_view>
#include <vector>

#include "parser/ast.hpp"
#include "parser/parse_state.hpp"
#include "parser/stretch.hpp"

namespace simrun::parser::syntax {

// Each text is a view into the state's, and they come in order. All that lies between them is a comment.
class Lexer {
public:
    explicit Lexer(const ParseState& state) : state_(state), rest_(state.text) {}

    void add(Stretch::Kind kind, std::string_view text);
    void add_statement(std::string_view line, const ast::Statement& statement);
    std::vector<Stretch> finish(std::string_view unread);

private:
    void add_comments_before(std::string_view text);
    void add_inner_comments(std::string_view gap, Stretch& stretch) const;

    const ParseState& state_;
    std::string_view rest_;
    std::vector<Stretch> stretches_;
};

}  // namespace simrun::parser::syntax
