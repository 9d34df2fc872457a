// "Did you mean ...?": words that are spelt alike, or look alike.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/diagnostic.hpp"

namespace simrun::source {

// An upper-case word as it looks: with Latin letters for Cyrillic and Greek ones that look the same, and for ligatures.
std::u32string as_it_looks(std::string_view word);

// The same, as UTF-8.
std::string in_latin_letters(std::string_view word);

// The candidate that `word` is most likely a typo for, if any is close enough. Swapped neighbours count as one edit,
// and a Cyrillic letter that looks like a Latin one as none. All words are in upper case.
std::optional<std::string> closest_word(std::string_view word, const std::vector<std::string_view>& candidates);

// The same, but nothing if another candidate is just as close or the digits differ. Only then may a fix be offered.
std::optional<std::string> surely_meant_word(std::string_view word, const std::vector<std::string_view>& candidates);

// The Line of Q$Line, or all of a plain name.
Span name_at_end(const SourceMap& sources, Span span);

// Makes the name at the end of `wrong` the one at the end of `right`, as it is written there.
// Nothing if they are in different instances, where one word has different meanings.
std::optional<Fix> respell(const SourceMap& sources, Span wrong, std::optional<Span> right);

// Names such as Line1 and Line2 differ on purpose, so only those with the same digits are taken for misspellings.
std::string digits_in(std::string_view name);

}  // namespace simrun::source
