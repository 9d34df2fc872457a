#include "parser/errors/plus_recovery.hpp"

#include <optional>
#include <vector>

#include "parser/grammar/characters.hpp"
#include "parser/grammar/lines.hpp"

namespace simrun::parser::syntax {
namespace {

// A name, a string or one character. A comment that is never closed takes all the rest.
std::string_view leading_token(std::string_view text) {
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
bool is_model_line(const Reading& reading, std::string_view line) {
    const std::string_view content = after_line_number(line);
    for (const std::string_view keyword :
         {"RETURN", "TEMPORARY", "GOTO", "IF", "WHILE", "THEN", "ELSE", "DO", "BEGIN"}) {
        if (starts_with_keyword(content, keyword)) {
            return false;
        }
    }
    const std::string_view word = leading_name(content);
    const std::string_view rest = after_blanks(after(word, content));
    const bool could_be_plus = starts_with_any(rest, "=[:(") && !starts_with_keyword(content, "GENERATE");
    return starts_with_label(reading, content) || (reading.find_verb(word) != nullptr && !could_be_plus);
}

bool goes_on_after_semicolon(std::string_view text) {
    const std::string_view next = after_plus_gap(text);
    return starts_with_keyword(next, "ELSE") || starts_with_keyword(next, "BEGIN");
}

}  // namespace

ProcedureExtent find_procedure_extent(const Reading& reading, std::string_view text) {
    std::vector<std::string_view> open_begins;
    std::optional<std::string_view> first_model_line;
    std::string_view rest = after(leading_name(text), text);
    while (true) {
        const std::string_view next = after_plus_gap(rest);
        const bool starts_line = before(next, rest).find('\n') != std::string_view::npos;
        if (next.empty() || (starts_line && starts_procedure(reading, next))) {
            break;
        }
        if (starts_line && (next.starts_with(';') || is_model_line(reading, next))) {
            first_model_line = first_model_line.value_or(rest);
            if (open_begins.empty()) {
                break;
            }
            rest = after(first_line(next), next);
            continue;
        }
        const std::string_view token = leading_token(next);
        rest = after(token, next);
        if (token.starts_with("/*")) {
            return {text};  // any END is inside the unclosed comment
        }
        if (starts_with_keyword(token, "BEGIN")) {
            open_begins.push_back(token);
        } else if (starts_with_keyword(token, "END") && !open_begins.empty()) {
            open_begins.pop_back();
        } else if (token == ";" && open_begins.empty() && !goes_on_after_semicolon(rest)) {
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
        text = after_plus_gap(text);
        token = leading_token(text);
        text = after(token, text);
    } while (!text.empty() && token != ";");
    return text;
}

}  // namespace simrun::parser::syntax
