// Converting from a named encoding to UTF-8. The names are iconv's.
#pragma once

#include <string>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

// Throws FileError if the encoding is unknown.
void check_encoding(const std::string& encoding);

// `bytes` as UTF-8. What does not decode stays as a stray byte, which is harmless in a comment.
// Throws FileError if the encoding is unknown.
std::string decode_text(std::string_view bytes, const std::string& encoding);

}  // namespace simrun::source
