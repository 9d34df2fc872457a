// Single entries of the language reference, which is built into the program.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::output {

// The pages of docs/reference. The build generates this function.
std::vector<std::string_view> reference_pages();

// The entries for a block, command, SNA or library procedure, in any letter case. Empty if there is none.
std::string explain(std::string_view word);

// A word with an entry that is spelt much like this one.
std::optional<std::string> closest_explained_word(std::string_view word);

}  // namespace simrun::output
