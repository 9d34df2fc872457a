// The text encodings that the system knows.
#pragma once

#include <string>
#include <string_view>

#include "source/files.hpp"

namespace simrun::apps {

class SystemEncodings final : public Encodings {
public:
    [[nodiscard]] std::string decode(std::string_view bytes, const std::string& encoding) const override;
    [[nodiscard]] std::string encode(std::string_view utf8, const std::string& encoding) const override;
};

}  // namespace simrun::apps
