// The program's options, read back from what --help prints, so that nothing made from them can fall behind it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "namespaces.hpp"

namespace simrun::apps {

struct ListedOption {
    // What a shell can offer after the option. A list is several choices with commas between them.
    enum class Takes { nothing, text, file, folder, choice, list };

    std::string group;
    std::vector<std::string> flags;  // "-o", "--output"
    std::string description;
    Takes takes = Takes::nothing;
    std::string value_name = {};  // "FILE"
    std::vector<std::string> choices = {};
    bool repeats = false;
};

// The choices that are too many for the help to list, by the name of the value.
using UnlistedChoices = std::map<std::string, std::vector<std::string>>;

std::vector<ListedOption> read_help(const std::string& help, const UnlistedChoices& unlisted);

}  // namespace simrun::apps
