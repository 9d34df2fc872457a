// The state of one reading of one text, which the grammar and the explainers of mistakes share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "parser/parser.hpp"
#include "source/diagnostic.hpp"
#include "source/text.hpp"

namespace simrun::parser::syntax {

// What may stand between two tokens.
enum class Spacing {
    none,    // in an operand, which a blank ends
    blanks,  // in brackets and bare expressions
    lines,   // in PLUS: blanks, line ends and comments
};

struct Reading {
    std::string_view text;
    FileId file;
    const Dialect& dialect;
    Spacing spacing = Spacing::none;
    int depth = 0;                     // of the open brackets, signs and PLUS statements
    const VerbShape* shape = nullptr;  // of the statement being read

    // `part` is a view into the text.
    [[nodiscard]] Span span(std::string_view part) const {
        const auto begin = static_cast<std::uint32_t>(part.data() - text.data());
        return {file, begin, begin + static_cast<std::uint32_t>(part.size())};
    }

    [[nodiscard]] ast::Word word(std::string_view part) const { return {to_upper(part), span(part)}; }

    [[nodiscard]] Diagnostic error(std::string_view part, std::string message, std::string help = {}) const {
        return {.span = span(part), .message = std::move(message), .help = std::move(help)};
    }

    // Null unless `name`, in any letter case, is a verb.
    [[nodiscard]] const VerbShape* find_verb(std::string_view name) const {
        const auto found = dialect.verbs.find(to_upper(name));
        return found == dialect.verbs.end() ? nullptr : &found->second;
    }

    [[nodiscard]] char multiplication_sign() const { return dialect.star_multiplies ? '*' : '#'; }
    [[nodiscard]] char indirection_sign() const { return dialect.star_multiplies ? '#' : '*'; }
};

// Abandons the statement being read.
struct SyntaxError {
    Diagnostic diagnostic;
};

}  // namespace simrun::parser::syntax
