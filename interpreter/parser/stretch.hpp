// A text as an editor needs it: cut into statements and comments, and those into words and signs. Unlike the AST, this
// has every character that the parser read, even in a line with an error.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "source/span.hpp"

namespace simrun::parser {

inline constexpr auto plus_keywords =
    std::to_array<std::string_view>({"PROCEDURE", "EXPERIMENT", "BEGIN", "END", "IF", "THEN", "ELSE", "WHILE", "DO",
                                     "GOTO", "RETURN", "TEMPORARY", "MATRIX"});

struct Lexeme {
    enum class Kind {
        comment,
        label,  // of a statement, or inside a procedure
        verb,
        operator_word,  // the GE of TEST GE
        keyword,        // of PLUS, or an operator such as 'AND'
        name,
        number,
        string,
        sign,  // any other character
    };

    Kind kind = Kind::sign;
    Span span;
};

struct Stretch {
    enum class Kind {
        comment,    // one line of what the parser skips, which may be a line number too
        statement,  // up to its comment. It has no verb if the line could not be read
        points,     // one line of a FUNCTION's x,y pairs
        procedure,
    };

    Kind kind = Kind::comment;
    Span span;
    std::vector<Lexeme> lexemes = {};
};

}  // namespace simrun::parser
