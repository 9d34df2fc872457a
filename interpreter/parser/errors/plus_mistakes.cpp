#include "parser/errors/plus_mistakes.hpp"

#include <fmt/format.h>

#include "parser/errors/expression_mistakes.hpp"
#include "parser/errors/mistakes.hpp"
#include "parser/grammar/characters.hpp"
#include "source/spelling.hpp"

namespace simrun::parser::syntax {

Diagnostic explain_plus_statement(const Reading& reading, std::string_view text) {
    const std::string_view word = leading_name(text);
    const std::string_view next = after_blanks(after(word, text));
    if (word.empty()) {
        return explain_expected(reading, "a statement", text);
    }
    if (auto diagnostic = explain_character(reading, next)) {
        return std::move(*diagnostic);
    }
    if (starts_with_keyword(text, "ELSE")) {
        return reading.error(word, "this ELSE has no IF",
                             "to give THEN several statements, put them in BEGIN ... END;");
    }
    if (next.starts_with('$')) {
        return reading.error(leading_field(text), "a procedure cannot assign to an SNA",
                             "return the value and store it with a block, or assign it to a plain name");
    }
    if (next.starts_with(":=")) {
        return reading.error(next.substr(0, 2), ":= does not assign", "write a plain =");
    }
    if (starts_with_any(next, "[+-")) {
        return reading.error(word, "this is not an assignment", "write it as in Total = Total + 1;");
    }
    const std::string name = shown(to_upper(word));
    if (reading.find_verb(word) != nullptr) {
        return reading.error(word, name + " cannot stand inside a procedure",
                             "move it after the procedure's END; an experiment can run it with DoCommand");
    }
    const auto likely = closest_word(name, {"BEGIN", "END", "WHILE", "GOTO", "RETURN", "TEMPORARY", "ELSE"});
    return reading.error(word, name + " does not start a PLUS statement",
                         likely ? fmt::format("did you mean {}?", *likely)
                                : fmt::format("an assignment needs =, and {}", plus_comment_help));
}

Diagnostic explain_semicolon_after_heading(const Reading& reading, std::string_view text) {
    return reading.error(text.substr(0, 1), "this ; ends the procedure before its body",
                         fmt::format("remove it; {}", plus_comment_help));
}

}  // namespace simrun::parser::syntax
