// A stretch of source text.
#pragma once

#include <cstdint>

#include "namespaces.hpp"

namespace simrun::source {

using FileId = std::uint32_t;

// Byte offsets into a file's extracted UTF-8 text, the text that --print-source shows.
struct Span {
    FileId file = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    friend bool operator==(const Span&, const Span&) = default;
};

}  // namespace simrun::source
