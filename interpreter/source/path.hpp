// Paths from UTF-8 text. Make every path through this: on Windows, std::filesystem would read a plain string in a code
// page, and garble a name such as модель.gps. The other way is safe, since path::string() gives UTF-8.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>

#include "source/text.hpp"

namespace simrun::source {

template <class Path = std::filesystem::path>
Path path_of(std::string_view utf8) {
    if constexpr (std::is_same_v<typename Path::value_type, char>) {
        return utf8;
    } else {
        // A name is made of characters there, so a stray byte becomes the one with its number.
        std::u32string codes;
        while (!utf8.empty()) {
            const Character character = take_character(utf8);
            codes += character.valid ? character.code : static_cast<unsigned char>(character.bytes.front());
        }
        return codes;
    }
}

}  // namespace simrun::source
