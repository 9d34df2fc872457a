#include "parser/errors/expression_mistakes.hpp"

#include <fmt/core.h>

#include "parser/errors/mistakes.hpp"
#include "parser/grammar/characters.hpp"
#include "parser/grammar/lines.hpp"

namespace simrun::parser::syntax {
namespace {

bool follows(const Reading& reading, std::string_view text, std::string_view ending) {
    return before(text, reading.text).ends_with(ending);
}

std::string help_for_expected(const Reading& reading, std::string_view text) {
    if (follows(reading, text, "$")) {
        return leading_digits(text).empty() ? "the name follows the $ directly, as in Q$Line"
                                            : "an entity's number needs no $, as in Q1";
    }
    if (starts_with_any(text, "=&|") && follows(reading, text, text.substr(0, 1))) {
        return fmt::format("write a single {}", text.front());
    }
    if (starts_with_any(text, "<>") && follows(reading, text, "=")) {
        return fmt::format("write {}=", text.front());
    }
    if (text.starts_with('\'')) {
        return "a string goes in double quotes";
    }
    if (text.starts_with('!')) {
        return "write 'NOT' to negate";
    }
    if (reading.spacing == Spacing::lines) {
        return std::string(text.starts_with("//") ? plus_comment_help : "");
    }
    if (reading.spacing == Spacing::none && (starts_with_any(text, "*#/") || starts_with_blank(text))) {
        return "if the rest of the line is a comment, start it with ;";
    }
    return {};
}

// Where the token after `text` starts. One on a later line is seldom to blame, so that gives the end of this line.
std::string_view next_token(const Reading& reading, std::string_view text) {
    if (reading.spacing == Spacing::none) {
        return text;
    }
    const std::string_view next = reading.spacing == Spacing::lines ? after_plus_gap(text) : after_blanks(text);
    const bool on_later_line = before(next, text).find('\n') != std::string_view::npos;
    return on_later_line && !explain_character(reading, next) ? after_blanks(text) : next;
}

}  // namespace

Diagnostic explain_expected(const Reading& reading, std::string_view expected, std::string_view text) {
    const std::string_view next = follows(reading, text, "$") ? text : next_token(reading, text);
    if (auto diagnostic = explain_character(reading, next)) {
        return std::move(*diagnostic);
    }
    // These are what PLUS expects straight after an expression.
    if (expected.starts_with(';') || expected == "THEN" || expected == "DO") {
        if (auto diagnostic = explain_false_operator(reading, next)) {
            return std::move(*diagnostic);
        }
    }
    const std::string help =
        at_decimal_comma(reading, next) ? std::string(decimal_point_help) : help_for_expected(reading, next);
    return reading.error(culprit(next), fmt::format("expected {}, but found {}", expected, describe(next)), help);
}

Diagnostic explain_unclosed_bracket(const Reading& reading, std::string_view opening, std::string_view text) {
    const std::string_view next = next_token(reading, text);
    if (auto diagnostic = explain_character(reading, next)) {
        return std::move(*diagnostic);
    }
    if (auto diagnostic = explain_false_operator(reading, next)) {
        return std::move(*diagnostic);
    }
    const char close = opening == "(" ? ')' : ']';
    Diagnostic diagnostic =
        reading.error(culprit(next), fmt::format("expected an operator or {}, but found {}", close, describe(next)));
    if (at_statement_end(next)) {
        diagnostic = reading.error(text.substr(0, 0), fmt::format("a closing {} is missing", close),
                                   fmt::format("add {} here", close));
    } else if (at_decimal_comma(reading, next)) {
        diagnostic.help = fmt::format("{}; a list of operands needs no brackets around it", decimal_point_help);
    }
    diagnostic.notes.push_back({reading.span(opening), fmt::format("this {} is still open", opening)});
    return diagnostic;
}

Diagnostic explain_deep_nesting(const Reading& reading, std::string_view text) {
    Diagnostic diagnostic =
        reading.error(culprit(text), fmt::format("the nesting here is deeper than {} levels", max_nesting_depth),
                      "this limit is fixed; move the inner part to a VARIABLE or a PROCEDURE of its own");
    diagnostic.severity = Severity::limit;
    return diagnostic;
}

}  // namespace simrun::parser::syntax
