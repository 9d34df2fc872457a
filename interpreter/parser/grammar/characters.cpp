#include "parser/grammar/characters.hpp"

#include <algorithm>
#include <cstddef>

#include "source/text.hpp"

namespace simrun::parser::syntax {
namespace {

// Word processors and web pages leave all of these in pasted models, the zero-width ones included.
bool is_blank(char32_t code) {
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

bool starts_with_blank(std::string_view text) {
    const Character first = first_character(text);
    return first.valid && is_blank(first.code);
}

std::string_view after_blanks(std::string_view text) {
    return after(leading<is_blank>(text), text);
}

std::string_view without_trailing_blanks(std::string_view text) {
    std::string_view rest = text;
    while (!after_blanks(rest).empty()) {
        rest = after_blanks(rest);
        rest = after(first_character(rest).bytes, rest);
    }
    return before(rest, text);
}

std::string_view leading_name(std::string_view text) {
    // Dots join the parts of a name that reaches into an instance.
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

std::string_view leading_digits(std::string_view text) {
    return text.substr(0, std::find_if_not(text.begin(), text.end(), is_digit) - text.begin());
}

std::string_view leading_field(std::string_view text) {
    std::string_view rest = text;
    while (!at_statement_end(rest) && !starts_with_blank(rest)) {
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

}  // namespace simrun::parser::syntax
