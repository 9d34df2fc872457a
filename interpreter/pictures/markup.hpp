// Putting a model's text and numbers into HTML and SVG.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace simrun {

// One line of text, safe both between tags and in a quoted attribute.
std::string escaped(std::string_view text);

std::size_t characters_in(std::string_view text);

// At most `most` characters, the last of them an ellipsis if any were dropped.
std::string abridged(std::string_view text, std::size_t most);

// A remark on what the page could not show.
std::string remark(std::string_view text);

}  // namespace simrun
