// From a file's bytes to its text, and the few things the interpreter asks of UTF-8 text.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace simrun {

// A file cannot be read, written or understood. The message gives the cause and, if there is one, the fix.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// A file is beyond one of the stated limits.
class FileLimitError : public FileError {
public:
    using FileError::FileError;
};

// The text of a plain file, an RTF document or a GPSS World container, as UTF-8 with LF line ends.
// The encoding is what a BOM or the RTF declares, else `encoding`, else UTF-8. With nothing declared, bytes that
// are not UTF-8 are kept as they are, since they do no harm in a comment. Throws FileError.
std::string extract_text(std::string_view bytes, const std::string& encoding = {});

// `text` with U+FFFD for each byte that is not UTF-8.
std::string as_valid_utf8(std::string_view text);

// Letter case for all of Unicode, whatever the locale. Bytes that are not UTF-8 are kept.
std::string to_upper(std::string_view text);
std::string to_lower(std::string_view text);

}  // namespace simrun
