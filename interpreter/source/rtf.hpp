// The text of an RTF document as its reader sees it, without what is hidden, deleted or struck out.
// GPSS World saves models and reports alike, in a container: its settings, then an RTF document.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "source/files.hpp"

namespace simrun::source {

// The offset of the document in a GPSS World container or a bare RTF file, or nothing for any other kind of file.
// Throws FileError for a container that is too damaged to trust.
std::optional<std::size_t> find_rtf(std::string_view bytes);

// Word processors nest groups a dozen deep at most. The limit bounds the memory that a damaged file can claim.
inline constexpr std::size_t max_rtf_nesting = 1000;

// The UTF-8 text of the document whose opening brace is at `start`. Where the document declares no code page,
// `encoding` applies, or else Windows-1252. Throws FileError, with an offset in `file`.
std::string rtf_text(std::string_view file, std::size_t start, const std::string& encoding, const Encodings& encodings);

}  // namespace simrun::source
