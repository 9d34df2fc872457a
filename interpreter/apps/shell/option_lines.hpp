// The options in the words of each template in this folder.
#pragma once

#include <string>
#include <vector>

#include "apps/shell/help_text.hpp"

namespace simrun::apps {

std::string man_lines(const std::vector<ListedOption>& options);
std::string bash_lines(const std::vector<ListedOption>& options);
std::string zsh_lines(const std::vector<ListedOption>& options);
std::string fish_lines(const std::vector<ListedOption>& options);

}  // namespace simrun::apps
