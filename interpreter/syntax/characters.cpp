#include "syntax/characters.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "source/text.hpp"

namespace simrun::syntax {
namespace {

constexpr char32_t first_beyond_ascii = 0x80;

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

std::optional<char32_t> decode(std::string_view sequence) {
    constexpr std::array<char32_t, 5> least_code_of_length = {0, 0, 0x80, 0x800, 0x10000};
    char32_t code = static_cast<unsigned char>(sequence.front()) & (0x7FU >> sequence.size());
    for (const char byte : sequence.substr(1)) {
        if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80U) {
            return {};
        }
        code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < least_code_of_length.at(sequence.size()) || code > 0x10FFFF || surrogate) {
        return {};
    }
    return code;
}

template <typename Predicate>
std::string_view leading(std::string_view text, Predicate belongs) {
    std::size_t length = 0;
    while (length < text.size()) {
        const Character next = first_character(text.substr(length));
        if (!next.code || !belongs(*next.code)) {
            break;
        }
        length += next.bytes.size();
    }
    return text.substr(0, length);
}

}  // namespace

Character first_character(std::string_view text) {
    if (text.empty()) {
        return {text, {}};
    }
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < first_beyond_ascii) {
        return {text.substr(0, 1), lead};
    }
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead >= 0xC0 && lead < 0xF8 && length <= text.size()) {
        if (const auto code = decode(text.substr(0, length))) {
            return {text.substr(0, length), code};
        }
    }
    return {text.substr(0, 1), {}};
}

std::string_view find_undecodable(std::string_view text) {
    return after(leading(text, [](char32_t) { return true; }), text).substr(0, 1);
}

bool starts_with_blank(std::string_view text) {
    const Character first = first_character(text);
    return first.code && is_blank(*first.code);
}

std::string_view after_blanks(std::string_view text) {
    return after(leading(text, is_blank), text);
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
    const Character first = first_character(text);
    return first.code && begins_name(*first.code) ? leading(text, continues_name) : text.substr(0, 0);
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

}  // namespace simrun::syntax
