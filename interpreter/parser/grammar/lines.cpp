#include "parser/grammar/lines.hpp"

#include <algorithm>

#include "parser/grammar/characters.hpp"

namespace simrun::parser::syntax {
namespace {

std::string_view after_name(std::string_view text) {
    return after_blanks(after(leading_name(text), text));
}

// A lone * could not start an indirect operand, so there is no doubt.
bool is_plus_comment_line(std::string_view content) {
    if (!content.starts_with('*')) {
        return false;
    }
    const std::string_view rest = content.substr(1);
    return rest.starts_with('*') || starts_with_blank(rest) || at_line_end(rest);
}

bool starts_with_two_names(std::string_view text) {
    return !leading_name(text).empty() && !leading_name(after_name(text)).empty();
}

// Two verbs start the line, and `text` starts at the second. It is an operand in `QUEUE Report`, but the verb in
// `Start GENERATE 5`.
bool second_verb_governs(const VerbShape& first, const VerbShape& second, std::string_view text) {
    if (first.operator_required || starts_with_keyword(text, "TERMINATE")) {
        return true;
    }
    const std::string_view adjoining = after(leading_name(text), text);
    if (adjoining.starts_with('(')) {
        return starts_with_keyword(text, "ADVANCE") || starts_with_keyword(text, "GENERATE");
    }
    const std::string_view rest = after_blanks(adjoining);
    if (!starts_with_blank(adjoining) || at_statement_end(rest)) {
        return false;
    }
    if (first.bare_expression && starts_with_any(rest, "+-#*/\\@^<>=!&|'")) {
        return false;
    }
    if (starts_with_operator_word(second, rest)) {
        return true;
    }
    return !second.operator_required && (second.bare_expression || !starts_with_two_names(rest));
}

}  // namespace

std::string_view after_line_number(std::string_view line) {
    const std::string_view content = after_blanks(line);
    if (leading_digits(content).empty()) {
        return content;
    }
    const std::string_view rest = content.substr(std::min(content.find_first_not_of("0123456789."), content.size()));
    const bool stands_apart = starts_with_blank(rest) || is_empty_or_comment(rest);
    const bool starts_point = starts_with_any(after_blanks(rest), ",0123456789.");
    return stands_apart && !starts_point ? after_blanks(rest) : content;
}

std::optional<std::string_view> after_block_comment(std::string_view text) {
    const std::size_t end = text.find("*/", 2);
    if (end == std::string_view::npos) {
        return {};
    }
    return text.substr(end + 2);
}

std::string_view after_plus_gap(std::string_view text) {
    while (true) {
        text = after_blanks(text);
        if (text.starts_with('\n')) {
            text = after_blanks(text.substr(1));
            text = is_plus_comment_line(text) ? after(first_line(text), text) : text;
            continue;
        }
        const auto rest = text.starts_with("/*") ? after_block_comment(text) : std::nullopt;
        if (!rest) {
            return text;
        }
        text = *rest;
    }
}

bool is_empty_or_comment(std::string_view content) {
    return at_statement_end(content) || content.starts_with('*');
}

bool starts_with_label(const Reading& reading, std::string_view content) {
    if (!starts_with_two_names(content)) {
        return false;
    }
    const std::string_view rest = after_name(content);
    const VerbShape* second = reading.find_verb(leading_name(rest));
    if (second == nullptr) {
        return false;
    }
    const VerbShape* first = reading.find_verb(leading_name(content));
    if (first != nullptr && (first->extension || second->extension)) {
        return first->extension;
    }
    return first == nullptr || (!starts_with_operator_word(*first, rest) && second_verb_governs(*first, *second, rest));
}

bool starts_procedure(const Reading& reading, std::string_view content) {
    if (!starts_with_keyword(content, "PROCEDURE") && !starts_with_keyword(content, "EXPERIMENT")) {
        return false;
    }
    return !starts_with_label(reading, content) || after_name(after_name(content)).starts_with('(');
}

bool holds_points(const Reading& reading, std::string_view content) {
    const std::string_view name = leading_name(content);
    const std::string_view field = leading_field(content);
    if (!name.empty()) {
        const VerbShape* verb = reading.find_verb(name);
        return (verb == nullptr || verb->extension) && field.find(',') != std::string_view::npos;
    }
    if (content.starts_with("/*") || content.starts_with("//") || !starts_with_any(content, "0123456789.,+-(/")) {
        return false;
    }
    const std::string_view line = first_line(content);
    const bool before_verb = reading.find_verb(leading_name(after_blanks(after(field, line)))) != nullptr;
    return field.find(',') != std::string_view::npos ||
           (!before_verb && line.find_first_of("0123456789") != std::string_view::npos);
}

bool starts_with_operator_word(const VerbShape& shape, std::string_view text) {
    const auto written = [text](const std::string& word) { return starts_with_keyword(text, word); };
    if (std::none_of(shape.operator_words.begin(), shape.operator_words.end(), written)) {
        return false;
    }
    const std::string_view adjoining = after(leading_name(text), text);
    const std::string_view rest = after_blanks(adjoining);
    if (at_statement_end(rest)) {
        return shape.operator_required;
    }
    return adjoining.starts_with('(') ||
           (starts_with_blank(adjoining) && (shape.operator_required || !rest.starts_with(',')));
}

}  // namespace simrun::parser::syntax
