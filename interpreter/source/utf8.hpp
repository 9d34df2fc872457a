// Stepping through UTF-8 text that may hold stray bytes of another encoding.
#pragma once

#include <string>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

inline constexpr char32_t first_beyond_ascii = 0x80;
inline constexpr char32_t replacement_character = U'\uFFFD';

struct Character {
    std::string_view bytes;
    char32_t code = replacement_character;
    bool valid = false;  // if not, `bytes` is one stray byte
};

// Removes the first character from `text`, which must not be empty.
Character take_character(std::string_view& text);

void append_utf8(std::string& text, char32_t code);

bool is_ascii(std::string_view text);

}  // namespace simrun::source
