// Putting a model's text and numbers into HTML and SVG.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::output {

// One line of text, safe both between tags and in a quoted attribute.
std::string escaped(std::string_view text);

// The same for text of several lines. Tabs are kept, since they line up a model's columns.
std::string escaped_lines(std::string_view text);

// At most `most` characters, the last of them an ellipsis if any were dropped.
std::string abridged(std::string_view text, std::size_t most);

// A remark on what the page could not show.
std::string remark(std::string_view text);

// A remark if there are more `things` than are shown, and otherwise nothing.
std::string left_out(std::size_t count, std::size_t shown, std::string_view things);

// Nothing if there is no content.
std::string wrapped(std::string_view opening, const std::string& content, std::string_view closing);

}  // namespace simrun::output
