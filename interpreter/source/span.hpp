// A stretch of source text.
#pragma once

#include <cstdint>

#include "namespaces.hpp"

namespace simrun::source {

using FileId = std::uint32_t;

// Byte offsets into a file's text, as extract_text() gives it.
struct Span {
    FileId file = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    friend bool operator==(const Span&, const Span&) = default;
};

}  // namespace simrun::source
