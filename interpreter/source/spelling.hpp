// "Did you mean ...?"
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::source {

// The candidate that `word` is most likely a slip for, if any is close enough. Swapped neighbours count as one slip,
// and a Cyrillic letter that looks like a Latin one as none. All words are in upper case.
std::optional<std::string> closest_word(std::string_view word, const std::vector<std::string_view>& candidates);

// Names such as Line1 and Line2 differ on purpose, so only those with the same digits are taken for misspellings.
std::string digits_in(std::string_view name);

}  // namespace simrun::source
