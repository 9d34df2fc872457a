// The text of a data file, which need not be in the encoding of the model that opens it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "source/diagnostic.hpp"

namespace simrun::source {

// How a file is to be written back.
struct DataEncoding {
    std::string name;       // empty for UTF-8
    std::string mark = {};  // the byte order mark
};

struct DataText {
    std::string text;  // as extract_text() gives it
    DataEncoding encoding;
    std::optional<Diagnostic> message = {};  // if the encoding is not the model's, and that matters. It has no span
};

// A byte order mark decides the encoding, or else plain UTF-16, UTF-32 or UTF-8 does, or else `encoding`, which is
// that of --encoding. Throws FileError.
DataText read_data_text(std::string_view bytes, const std::string& name, const std::string& encoding,
                        std::string_view model_text);

}  // namespace simrun::source
