// Recognises GPSS/H, another dialect, whose models look like GPSS World's and fail in it with many small errors.
#pragma once

#include <optional>
#include <string_view>

#include "source/span.hpp"

namespace simrun::parser {

// The first clear sign, outside comments and strings, that `text` is written in GPSS/H.
std::optional<Span> find_gpss_h_sign(std::string_view text, FileId file);

}  // namespace simrun::parser
