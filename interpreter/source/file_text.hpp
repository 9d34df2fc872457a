// From a file's bytes to its text: decides what kind of file it is and in which encoding, and reads it in that way.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "source/diagnostic.hpp"
#include "source/files.hpp"

namespace simrun::source {

// Far beyond any real model, and small enough that the text, which can be three times as long, fits a Span's offsets.
inline constexpr std::size_t max_file_mebibytes = 256;

// Throws FileLimitError, whose message calls the file `subject`, if a file of `size` bytes is too large.
void check_file_size(std::size_t size, std::string_view subject);

// The text of a plain file, an RTF document or a GPSS World container, as UTF-8 with LF line ends.
// The encoding is what a BOM or the RTF declares, else `encoding`, else UTF-8. With nothing declared, bytes that
// are not UTF-8 are kept as they are, since they do no harm in a comment. Throws FileError.
std::string extract_text(std::string_view bytes, const std::string& encoding, const Encodings& encodings);

// How a file is to be written back.
struct DataEncoding {
    std::string name;       // empty for UTF-8
    std::string mark = {};  // the byte order mark
};

// The text of a data file, which need not be in the encoding of the model that opens it.
struct DataText {
    std::string text;  // as extract_text() gives it
    DataEncoding encoding;
    std::optional<Diagnostic> message = {};  // if the encoding is not the model's, and that matters. It has no span
};

// A byte order mark decides the encoding, or else plain UTF-16, UTF-32 or UTF-8 does, or else `encoding`, which is
// the model's. Throws FileError.
DataText read_data_text(std::string_view bytes, const std::string& name, const std::string& encoding,
                        std::string_view model_text, const Encodings& encodings);

}  // namespace simrun::source
