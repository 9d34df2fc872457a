// An upper-case word as it looks: with Latin letters for their Cyrillic and Greek twins, and for ligatures.
#pragma once

#include <string>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

std::u32string as_it_looks(std::string_view word);

// The same, as UTF-8.
std::string in_latin_letters(std::string_view word);

}  // namespace simrun::source
