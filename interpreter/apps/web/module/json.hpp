// The interpreter's data as the page sees it. page/interpreter/protocol.ts has the same shapes.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "session/sheets.hpp"
#include "source/diagnostic.hpp"
#include "source/source_map.hpp"

namespace simrun::apps {

using Json = nlohmann::json;

// Of a string, or of binary data.
std::string bytes_of(const Json& json);
Json binary_of(std::string_view bytes);

// JavaScript counts a text's length in UTF-16 units.
std::size_t utf16_length(std::string_view text);

Json place_json(Span span, const SourceMap& sources);
Json message_json(const Diagnostic& diagnostic, const SourceMap& sources);
Json datum_json(const Datum& datum);
Json sheet_json(const Sheet& sheet);

}  // namespace simrun::apps
