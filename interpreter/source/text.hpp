// UTF-8 text, which may hold stray bytes of another encoding: its characters, and what Unicode says about them.
#pragma once

#include <cstddef>
#include <optional>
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

// A byte that is not UTF-8 counts as one character.
std::size_t count_characters(std::string_view text);

// `text` with U+FFFD for each byte that is not UTF-8.
std::string as_valid_utf8(std::string_view text);

// Letter case for all of Unicode, whatever the locale. Bytes that are not UTF-8 are kept.
std::string to_upper(std::string_view text);
std::string to_lower(std::string_view text);

// Whether this is a letter of any alphabet.
bool is_letter(char32_t code);

// The columns that a character fills on a terminal, or nothing if it would control the terminal instead.
std::optional<std::size_t> terminal_width(char32_t code);

}  // namespace simrun::source
