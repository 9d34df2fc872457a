// The text encodings that the system knows.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "source/files.hpp"
#include "source/text.hpp"

namespace simrun::apps {

class SystemEncodings final : public Encodings {
public:
    [[nodiscard]] std::string decode(std::string_view bytes, const std::string& encoding) const override;
    [[nodiscard]] std::string encode(std::string_view utf8, const std::string& encoding) const override;
};

[[noreturn]] inline void refuse_character(const Character& character, const std::string& encoding) {
    throw FileError(fmt::format("the encoding {} has no character '{}' (U+{:04X})", encoding, character.bytes,
                                static_cast<std::uint32_t>(character.code)));
}

}  // namespace simrun::apps
