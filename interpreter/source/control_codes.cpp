#include "source/control_codes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "source/text.hpp"
#include "source/utf8.hpp"

namespace simrun::source {
namespace {

bool is_plain_ascii(char byte) {
    return (byte >= ' ' && byte <= '~') || byte == '\t' || byte == '\n';
}

// Beyond the control characters, this takes in the marks that reorder or break a line. The C library also gives no
// width to characters that are newer than it is, and those are harmless.
bool commands_a_terminal(char32_t code) {
    constexpr char32_t last_control = 0x9F;
    const bool is_general_punctuation = code >= 0x2000 && code <= 0x206F;
    return code <= last_control || (is_general_punctuation && !terminal_width(code));
}

}  // namespace

std::string with_escapes(std::string_view text, Escapes escapes) {
    std::string shown;
    shown.reserve(text.size());
    while (escapes != Escapes::none) {
        const std::size_t plain = std::find_if_not(text.begin(), text.end(), is_plain_ascii) - text.begin();
        if (plain == text.size()) {
            break;
        }
        shown += text.substr(0, plain);
        text.remove_prefix(plain);
        const Character character = take_character(text);
        // Some terminals obey a stray byte as they would the character of that number.
        const std::uint32_t code = character.valid ? character.code : static_cast<unsigned char>(character.bytes[0]);
        if (!commands_a_terminal(code)) {
            shown += character.bytes;
        } else {
            shown += escapes == Escapes::json ? fmt::format("\\u{:04x}", code) : fmt::format("<U+{:04X}>", code);
        }
    }
    shown += text;
    return shown;
}

}  // namespace simrun::source
