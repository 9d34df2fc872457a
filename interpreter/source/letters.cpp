// What Unicode says about a character: its case, whether it is a letter, and its width.
#include <clocale>
#include <cwchar>
#include <cwctype>
#include <stdexcept>

#include "source/text.hpp"
#include "source/utf8.hpp"

namespace simrun::source {
namespace {

// The user's own locale would make a model's meaning vary: in Turkish the capital of i is not I.
locale_t unicode_locale() {
    static locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (locale == nullptr) {
        throw std::runtime_error("the C library has no C.UTF-8 locale");
    }
    return locale;
}

char32_t upper_case(char32_t code) {
    if (code < first_beyond_ascii) {
        return code >= 'a' && code <= 'z' ? code - 'a' + 'A' : code;
    }
    return towupper_l(code, unicode_locale());
}

char32_t lower_case(char32_t code) {
    if (code < first_beyond_ascii) {
        return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    }
    return towlower_l(code, unicode_locale());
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
    return iswalpha_l(code, unicode_locale()) != 0;
}

std::optional<std::size_t> terminal_width(char32_t code) {
    // There is no wcwidth_l. The switch of locale affects this thread alone.
    locale_t previous = uselocale(unicode_locale());
    const int width = wcwidth(static_cast<wchar_t>(code));
    uselocale(previous);
    if (width < 0 || code == 0 || changes_direction(code)) {
        return std::nullopt;
    }
    return width;
}

}  // namespace simrun::source
