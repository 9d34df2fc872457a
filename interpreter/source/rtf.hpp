// The text of an RTF document as its reader sees it, without what is hidden, deleted or struck out.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

// Word processors nest groups a dozen deep at most. The limit bounds the memory that a damaged file can claim.
inline constexpr std::size_t max_rtf_nesting = 1000;

// The UTF-8 text of the document whose opening brace is at `start`. Where the document declares no code page,
// `encoding` applies, or else Windows-1252. Throws FileError, with an offset in `file`.
std::string rtf_text(std::string_view file, std::size_t start, const std::string& encoding);

}  // namespace simrun::source
