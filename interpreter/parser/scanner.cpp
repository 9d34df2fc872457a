#include "parser/scanner.hpp"

#include <algorithm>
#include <cstddef>
#include <string>

#include "source/text.hpp"

namespace simrun::parser::syntax {

// ---- Characters, names and fields

namespace {

// Word processors and web pages leave all of these in pasted models, the zero-width ones included.
bool is_space(char32_t code) {
    if (code < first_beyond_ascii) {
        return code == ' ' || code == '\t' || code == '\f' || code == '\v' || code == '\r';
    }
    return code == 0xA0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x205F ||
           code == 0x3000 || code == 0xFEFF;
}

char ascii_upper(char byte) {
    return byte >= 'a' && byte <= 'z' ? static_cast<char>(byte - 'a' + 'A') : byte;
}

bool begins_name(char32_t code) {
    return code < first_beyond_ascii ? (code >= 'A' && code <= 'Z') || (code >= 'a' && code <= 'z') : is_letter(code);
}

bool continues_name(char32_t code) {
    return begins_name(code) || (code >= '0' && code <= '9') || code == '_';
}

bool is_anything(char32_t /*code*/) {
    return true;
}

template <bool (*belongs)(char32_t)>
std::string_view leading(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size()) {
        const Character next = first_character(text.substr(length));
        if (!next.valid || !belongs(next.code)) {
            break;
        }
        length += next.bytes.size();
    }
    return text.substr(0, length);
}

}  // namespace

std::string_view find_undecodable(std::string_view text) {
    return after(leading<is_anything>(text), text).substr(0, 1);
}

bool starts_with_space(std::string_view text) {
    const Character first = first_character(text);
    return first.valid && is_space(first.code);
}

std::string_view after_spaces(std::string_view text) {
    return after(leading<is_space>(text), text);
}

std::string_view without_trailing_spaces(std::string_view text) {
    std::string_view rest = text;
    while (!after_spaces(rest).empty()) {
        rest = after_spaces(rest);
        rest = after(first_character(rest).bytes, rest);
    }
    return before(rest, text);
}

std::string_view leading_name(std::string_view text) {
    // A name inside an instance of a component has dots, as in Line1.Oven.
    std::size_t length = 0;
    for (std::size_t part = 0; part == 0 || text.substr(length).starts_with('.'); part = length + 1) {
        const Character first = first_character(text.substr(part));
        if (!first.valid || !begins_name(first.code)) {
            break;
        }
        length = part + leading<continues_name>(text.substr(part)).size();
    }
    return text.substr(0, length);
}

std::string_view leading_subscript(std::string_view text) {
    if (!text.starts_with('[')) {
        return text.substr(0, 0);
    }
    const std::string_view inside =
        before_outer(text.substr(1), [](std::string_view rest) { return starts_with_any(rest, ",]"); });
    return text.substr(0, after(inside, text).starts_with(']') ? inside.size() + 2 : 0);
}

std::string_view leading_reference(std::string_view text) {
    std::string_view rest = after(leading_name(text), text);
    while (rest.size() < text.size() && !leading_subscript(rest).empty()) {
        rest = after(leading_subscript(rest), rest);
        if (rest.starts_with('.') && !leading_name(rest.substr(1)).empty()) {
            rest = after(leading_name(rest.substr(1)), rest);
        }
    }
    return before(rest, text);
}

bool has_range(std::string_view text) {
    const auto at_dots_or_end = [](std::string_view rest) { return rest.starts_with("..") || rest.starts_with(']'); };
    return after(before_outer(text, at_dots_or_end), text).starts_with("..");
}

std::string_view after_name(std::string_view text) {
    return after_spaces(after(leading_name(text), text));
}

std::string_view leading_digits(std::string_view text) {
    return text.substr(0, std::find_if_not(text.begin(), text.end(), is_digit) - text.begin());
}

std::string_view leading_field(std::string_view text) {
    std::string_view rest = text;
    while (!at_statement_end(rest) && !starts_with_space(rest)) {
        rest = after(first_character(rest).bytes, rest);
    }
    return before(rest, text);
}

std::string_view leading_string(std::string_view text) {
    const std::size_t end = text.find_first_of("\"\n", 1);
    return text.substr(0, end != std::string_view::npos && text[end] == '"' ? end + 1 : end);
}

std::string_view before_outer(std::string_view text, bool (*stops)(std::string_view rest)) {
    std::string_view rest = text;
    int depth = 0;
    while (!at_statement_end(rest) && (depth > 0 || !stops(rest))) {
        depth += starts_with_any(rest, "([") ? 1 : starts_with_any(rest, ")]") ? -1 : 0;
        rest = after(rest.starts_with('"') ? leading_string(rest) : first_character(rest).bytes, rest);
    }
    return before(rest, text);
}

bool starts_with_spelling(std::string_view text, std::string_view spelling) {
    return text.size() >= spelling.size() &&
           std::equal(spelling.begin(), spelling.end(), text.begin(),
                      [](char wanted, char written) { return wanted == ascii_upper(written); });
}

bool starts_with_keyword(std::string_view text, std::string_view keyword) {
    return starts_with_spelling(text, keyword) && leading_name(text).size() == keyword.size();
}

bool starts_with_one_of(std::string_view text, std::initializer_list<std::string_view> keywords) {
    return std::ranges::any_of(keywords, [text](std::string_view word) { return starts_with_keyword(text, word); });
}

std::string_view first_line(std::string_view text) {
    return text.substr(0, text.find('\n'));
}

std::string_view after_line(std::string_view text) {
    return text.substr(std::min(first_line(text).size() + 1, text.size()));
}

bool at_line_end(std::string_view text) {
    return text.empty() || text.front() == '\n';
}

bool at_statement_end(std::string_view text) {
    return at_line_end(text) || text.front() == ';';
}

// ---- Kinds of line

namespace {

// A * with no name or number after it cannot be an indirect operand, so it starts a comment.
bool is_plus_comment_line(std::string_view content) {
    if (!content.starts_with('*')) {
        return false;
    }
    const std::string_view rest = content.substr(1);
    return rest.starts_with('*') || starts_with_space(rest) || at_line_end(rest);
}

bool starts_with_two_names(std::string_view text) {
    return !leading_name(text).empty() && !leading_name(after_name(text)).empty();
}

// Two verbs start the line, and `text` starts at the second. It is an operand in `QUEUE Report`, but the verb in
// `Start GENERATE 5`.
bool second_is_the_verb(const VerbShape& first, const VerbShape& second, std::string_view text) {
    if (first.operator_required || starts_with_keyword(text, "TERMINATE")) {
        return true;
    }
    const std::string_view adjoining = after(leading_name(text), text);
    if (adjoining.starts_with('(')) {
        return starts_with_one_of(text, {"ADVANCE", "GENERATE"});
    }
    const std::string_view rest = after_spaces(adjoining);
    if (!starts_with_space(adjoining) || at_statement_end(rest)) {
        return false;
    }
    if (first.bare_expression && starts_with_operator(rest)) {
        return false;
    }
    if (starts_with_operator_word(second, rest)) {
        return true;
    }
    return !second.operator_required && (second.bare_expression || !starts_with_two_names(rest));
}

}  // namespace

std::string_view after_line_number(std::string_view line) {
    const std::string_view content = after_spaces(line);
    if (leading_digits(content).empty()) {
        return content;
    }
    const std::string_view rest = content.substr(std::min(content.find_first_not_of("0123456789."), content.size()));
    const bool stands_apart = starts_with_space(rest) || is_empty_or_comment(rest);
    const bool starts_point = starts_with_any(after_spaces(rest), ",0123456789.");
    return stands_apart && !starts_point ? after_spaces(rest) : content;
}

std::optional<std::string_view> after_block_comment(std::string_view text) {
    const std::size_t end = text.find("*/", 2);
    if (end == std::string_view::npos) {
        return {};
    }
    return text.substr(end + 2);
}

std::string_view after_plus_spaces(std::string_view text) {
    while (true) {
        text = after_spaces(text);
        if (text.starts_with('\n')) {
            text = after_spaces(text.substr(1));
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

bool starts_with_label(const ParseState& state, std::string_view content) {
    const std::string_view label = leading_reference(content);
    const std::string_view rest = after_spaces(after(label, content));
    const VerbShape* second = label.empty() ? nullptr : state.find_verb(leading_reference(rest));
    if (second == nullptr) {
        return false;
    }
    const VerbShape* first = state.find_verb(label);
    if (first != nullptr && (first->extension || second->extension)) {
        return first->extension;
    }
    return first == nullptr || (!starts_with_operator_word(*first, rest) && second_is_the_verb(*first, *second, rest));
}

bool starts_procedure(const ParseState& state, std::string_view content) {
    if (!starts_with_one_of(content, {"PROCEDURE", "EXPERIMENT"})) {
        return false;
    }
    return !starts_with_label(state, content) || after_name(after_name(content)).starts_with('(');
}

bool holds_points(const ParseState& state, std::string_view content) {
    const std::string_view name = leading_name(content);
    const std::string_view field = leading_field(content);
    if (!name.empty()) {
        const VerbShape* verb = state.find_verb(name);
        return (verb == nullptr || verb->extension) && field.find(',') != std::string_view::npos;
    }
    if (content.starts_with("/*") || content.starts_with("//") || !starts_with_any(content, "0123456789.,+-(/")) {
        return false;
    }
    const std::string_view line = first_line(content);
    const bool before_verb = state.find_verb(leading_name(after_spaces(after(field, line)))) != nullptr;
    return field.find(',') != std::string_view::npos ||
           (!before_verb && line.find_first_of("0123456789") != std::string_view::npos);
}

bool starts_with_operator_word(const VerbShape& shape, std::string_view text) {
    const auto written = [text](const std::string& word) { return starts_with_keyword(text, word); };
    if (std::none_of(shape.operator_words.begin(), shape.operator_words.end(), written)) {
        return false;
    }
    const std::string_view adjoining = after(leading_name(text), text);
    const std::string_view rest = after_spaces(adjoining);
    if (at_statement_end(rest)) {
        return shape.operator_required;
    }
    return adjoining.starts_with('(') ||
           (starts_with_space(adjoining) && (shape.operator_required || !rest.starts_with(',')));
}

}  // namespace simrun::parser::syntax
