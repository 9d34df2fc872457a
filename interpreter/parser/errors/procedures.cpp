// Errors in PLUS procedures.
#include <fmt/format.h>

#include <utility>
#include <vector>

#include "parser/errors/errors.hpp"
#include "parser/scanner.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::parser::syntax {

// ---- Explanations

Diagnostic explain_plus_statement(const ParseState& state, std::string_view text) {
    const std::string_view word = leading_name(text);
    const std::string_view next = after_name(text);
    if (word.empty()) {
        return explain_expected(state, "a statement", text);
    }
    if (auto diagnostic = explain_character(state, next)) {
        return std::move(*diagnostic);
    }
    if (starts_with_keyword(text, "ELSE")) {
        return state.error(word, "this ELSE has no IF", "to give THEN several statements, put them in BEGIN ... END;");
    }
    if (next.starts_with('$')) {
        return state.error(leading_field(text), "a procedure cannot assign to an SNA",
                           "return the value and store it with a block, or assign it to a plain name");
    }
    if (next.starts_with(":=")) {
        return state.fixed(state.error(next.substr(0, 2), ":= does not assign", "write a plain ="), "=");
    }
    if (starts_with_any(next, "[+-")) {
        return state.error(word, "this is not an assignment", "write it as in Total = Total + 1;");
    }
    const std::string name = for_message(to_upper(word));
    if (state.find_verb(word) != nullptr) {
        return state.error(word, name + " is not allowed inside a procedure",
                           "move it after the procedure's END; an experiment can run it with DoCommand");
    }
    const std::vector<std::string_view> keywords{"BEGIN", "END", "WHILE", "GOTO", "RETURN", "TEMPORARY", "ELSE"};
    const auto likely = closest_word(name, keywords);
    return state.fixed(state.error(word, name + " does not start a PLUS statement",
                                   likely ? fmt::format("did you mean {}?", *likely)
                                          : fmt::format("an assignment needs =, and {}", plus_comment_help)),
                       surely_meant_word(name, keywords));
}

Diagnostic explain_semicolon_after_heading(const ParseState& state, std::string_view text) {
    return state.fixed(state.error(text.substr(0, 1), "this ; ends the procedure before its body",
                                   fmt::format("remove it; {}", plus_comment_help)),
                       "");
}

// ---- Recovery

namespace {

// A name, a string or one character. A comment that is never closed takes all the rest.
std::string_view leading_plus_token(std::string_view text) {
    if (text.starts_with("/*")) {
        return text;
    }
    if (text.starts_with('"')) {
        return leading_string(text);
    }
    const std::string_view name = leading_name(text);
    return name.empty() ? first_character(text).bytes : name;
}

// Several verbs are PLUS words or library procedures too, and any of them can name a variable.
bool is_model_line(const ParseState& state, std::string_view line) {
    const std::string_view content = after_line_number(line);
    if (starts_with_one_of(content, {"RETURN", "TEMPORARY", "GOTO", "IF", "WHILE", "THEN", "ELSE", "DO", "BEGIN"})) {
        return false;
    }
    const bool could_be_plus =
        starts_with_any(after_name(content), "=[:(") && !starts_with_keyword(content, "GENERATE");
    return starts_with_label(state, content) || (state.find_verb(leading_name(content)) != nullptr && !could_be_plus);
}

}  // namespace

ProcedureExtent find_procedure_extent(const ParseState& state, std::string_view text) {
    std::vector<std::string_view> open_begins;
    std::optional<std::string_view> first_model_line;
    std::string_view rest = after(leading_name(text), text);
    while (true) {
        const std::string_view next = after_plus_spaces(rest);
        const bool starts_line = before(next, rest).find('\n') != std::string_view::npos;
        if (next.empty() || (starts_line && starts_procedure(state, next))) {
            break;
        }
        if (starts_line && (next.starts_with(';') || is_model_line(state, next))) {
            first_model_line = first_model_line.value_or(rest);
            if (open_begins.empty()) {
                break;
            }
            rest = after(first_line(next), next);
            continue;
        }
        const std::string_view token = leading_plus_token(next);
        rest = after(token, next);
        if (token.starts_with("/*")) {
            return {text};  // any END is inside the unclosed comment
        }
        if (starts_with_keyword(token, "BEGIN")) {
            open_begins.push_back(token);
        } else if (starts_with_keyword(token, "END") && !open_begins.empty()) {
            open_begins.pop_back();
        } else if (token == ";" && open_begins.empty() &&
                   !starts_with_one_of(after_plus_spaces(rest), {"ELSE", "BEGIN"})) {
            break;
        }
    }
    if (open_begins.empty()) {
        return {before(rest, text)};
    }
    return {before(first_model_line.value_or(rest), text), open_begins.back()};
}

std::string_view after_plus_statement(std::string_view text) {
    std::string_view token;
    do {
        text = after_plus_spaces(text);
        token = leading_plus_token(text);
        text = after(token, text);
    } while (!text.empty() && token != ";");
    return text;
}

}  // namespace simrun::parser::syntax
