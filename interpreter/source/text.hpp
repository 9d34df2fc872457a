// From a file's bytes to its text, and the few things the interpreter asks of UTF-8 text.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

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

// Far beyond any real model, and small enough that the text, which can be thrice as long, fits a Span's offsets.
inline constexpr std::size_t max_file_mebibytes = 256;

// Throws FileLimitError, whose message calls the file `subject`, if a file of `size` bytes is too large.
void check_file_size(std::size_t size, std::string_view subject);

// The text of a plain file, an RTF document or a GPSS World container, as UTF-8 with LF line ends.
// The encoding is what a BOM or the RTF declares, else `encoding`, else UTF-8. With nothing declared, bytes that
// are not UTF-8 are kept as they are, since they do no harm in a comment. Throws FileError.
std::string extract_text(std::string_view bytes, const std::string& encoding = {});

// The bytes of `utf8` in `encoding`, or unchanged if that is empty. Bytes that are not UTF-8 are kept.
// Throws FileError if the encoding is unknown or lacks one of the characters.
std::string encode_text(std::string_view utf8, const std::string& encoding);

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
