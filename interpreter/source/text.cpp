#include "source/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>
#include <boost/spirit/home/support/char_encoding/unicode/query.hpp>
#include <cassert>
#include <iterator>

namespace simrun::source {

namespace ucd = boost::spirit::ucd;
namespace utf = boost::nowide::utf;

Character take_character(std::string_view& text) {
    assert(!text.empty());
    std::string_view::iterator next = text.begin();
    const utf::code_point code = utf::utf_traits<char>::decode(next, text.end());
    const Character character = utf::is_valid_codepoint(code) ? Character{{text.begin(), next}, code, true}
                                                              : Character{.bytes = text.substr(0, 1)};
    text.remove_prefix(character.bytes.size());
    return character;
}

void append_utf8(std::string& text, char32_t code) {
    utf::utf_traits<char>::encode(code, std::back_inserter(text));
}

bool is_ascii(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < first_beyond_ascii; });
}

std::size_t count_characters(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); take_character(text)) {
        ++count;
    }
    return count;
}

std::string as_valid_utf8(std::string_view text) {
    std::string valid;
    valid.reserve(text.size());
    while (!text.empty()) {
        append_utf8(valid, take_character(text).code);
    }
    return valid;
}

// ---- Case, letters and width

namespace {

constexpr char32_t soft_hyphen = 0xAD;  // a terminal shows it

char32_t upper_case(char32_t code) {
    if (code < first_beyond_ascii) {
        return code >= 'a' && code <= 'z' ? code - 'a' + 'A' : code;
    }
    return ucd::to_uppercase(code);
}

char32_t lower_case(char32_t code) {
    if (code < first_beyond_ascii) {
        return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    }
    return ucd::to_lowercase(code);
}

template <char32_t (*convert)(char32_t)>
std::string convert_characters(std::string_view text) {
    std::string converted;
    if (is_ascii(text)) {
        converted = text;
        for (char& letter : converted) {
            letter = static_cast<char>(convert(letter));
        }
        return converted;
    }
    while (!text.empty()) {
        const Character character = take_character(text);
        if (character.valid) {
            append_utf8(converted, convert(character.code));
        } else {
            converted += character.bytes;
        }
    }
    return converted;
}

// These can make a terminal show a line in another order than the one in which it is read.
bool changes_direction(char32_t code) {
    return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::string to_upper(std::string_view text) {
    return convert_characters<upper_case>(text);
}

std::string to_lower(std::string_view text) {
    return convert_characters<lower_case>(text);
}

bool is_letter(char32_t code) {
    if (code < first_beyond_ascii) {
        return upper_case(code) != lower_case(code);
    }
    switch (ucd::get_category(code)) {
    case ucd::properties::decimal_number:  // the digits of other scripts can only be part of a name
        return true;
    case ucd::properties::nonspacing_mark:
    case ucd::properties::spacing_mark:
        // The scripts from Hebrew to Khmer, such as Arabic, Devanagari and Thai, write vowels as marks.
        return code >= 0x0590 && code < 0x1800;
    default:
        return ucd::is_alphabetic(code);
    }
}

std::optional<std::size_t> terminal_width(char32_t code) {
    if (changes_direction(code) || ucd::is_noncharacter_code_point(code)) {
        return std::nullopt;
    }
    switch (ucd::get_category(code)) {
    case ucd::properties::control:
    case ucd::properties::surrogate:
    case ucd::properties::line_separator:
    case ucd::properties::paragraph_separator:
        return std::nullopt;
    case ucd::properties::nonspacing_mark:
    case ucd::properties::enclosing_mark:
    case ucd::properties::format:
        return code == soft_hyphen ? 1 : 0;
    default:
        // fmt knows the wide characters: it adds no space to one of them.
        std::string bytes;
        append_utf8(bytes, code);
        return fmt::format("{:2}", bytes) == bytes ? 2 : 1;
    }
}

}  // namespace simrun::source
