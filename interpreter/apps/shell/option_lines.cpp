#include "apps/shell/option_lines.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <string_view>

namespace simrun::apps {
namespace {

using Takes = ListedOption::Takes;

std::string with_backslashes(const std::string& text, std::string_view special) {
    std::string escaped;
    for (const char character : text) {
        if (special.find(character) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += character;
    }
    return escaped;
}

// A plain - or ' would be typeset, and an example could then not be pasted into a shell.
std::string roff(const std::string& text) {
    return boost::replace_all_copy(with_backslashes(boost::replace_all_copy(text, "\\", "\\e"), "-"), "'", "\\(aq");
}

std::string man_entry(const ListedOption& option) {
    std::string entry = ".TP\n\\fB" + roff(fmt::format("{}", fmt::join(option.flags, ", "))) + "\\fR";
    if (option.takes != Takes::nothing) {
        entry += " \\fI" + roff(option.value_name) + "\\fR";
    }
    entry += "\n\\&" + roff(option.description) + "\n";
    // The words of --explain are the language's, and far too many.
    if (!option.choices.empty() && option.value_name != "WORD" && option.value_name.find('|') == std::string::npos) {
        entry += fmt::format(".br\nChoices: {}\n", fmt::join(option.choices, ", "));
    }
    return entry;
}

std::string_view bash_word(Takes takes) {
    switch (takes) {
    case Takes::nothing:
        return "nothing";
    case Takes::file:
        return "file";
    case Takes::folder:
        return "folder";
    case Takes::list:
        return "list";
    default:
        return "choice";
    }
}

std::string zsh_action(const ListedOption& option) {
    switch (option.takes) {
    case Takes::file:
        return "_files";
    case Takes::folder:
        return "_files -/";
    case Takes::choice:
        return fmt::format("_simrun_choice {}", fmt::join(option.choices, " "));
    case Takes::list:
        return fmt::format("_sequence compadd - {}", fmt::join(option.choices, " "));
    default:
        return " ";
    }
}

std::string fish_value(const ListedOption& option) {
    switch (option.takes) {
    case Takes::nothing:
        return "";
    case Takes::file:
        return " -r -F";
    case Takes::folder:
        return " -x -a '(__fish_complete_directories)'";
    case Takes::list:
        return fmt::format(" -x -a '(__fish_append , {})'", fmt::join(option.choices, " "));
    default:
        return fmt::format(" -x -a '{}'", fmt::join(option.choices, " "));
    }
}

}  // namespace

std::string man_lines(const std::vector<ListedOption>& options) {
    std::string lines;
    std::string group = options.at(0).group;
    for (const ListedOption& option : options) {
        if (option.group != group) {
            group = option.group;
            lines += ".SS " + roff(group) + "\n";
        }
        lines += man_entry(option);
    }
    return lines;
}

std::string bash_lines(const std::vector<ListedOption>& options) {
    std::string lines;
    for (const ListedOption& option : options) {
        for (const std::string& flag : option.flags) {
            lines += fmt::format("{} {} {}\n", flag, bash_word(option.takes), fmt::join(option.choices, " "));
        }
    }
    return lines;
}

std::string zsh_lines(const std::vector<ListedOption>& options) {
    std::string lines;
    for (const ListedOption& option : options) {
        const bool has_value = option.takes != Takes::nothing;
        const std::string description =
            boost::replace_all_copy(with_backslashes(option.description, "\\[]:"), "'", "'\\''");
        const std::string value = has_value ? fmt::format(":{}:{}", option.value_name, zsh_action(option)) : "";
        for (const std::string& flag : option.flags) {
            lines += fmt::format("    '{}{}{}[{}]{}'\n", option.repeats ? "*" : "", flag,
                                 has_value && flag.starts_with("--") ? "=" : "", description, value);
        }
    }
    return lines;
}

std::string fish_lines(const std::vector<ListedOption>& options) {
    std::string lines;
    for (const ListedOption& option : options) {
        lines += "complete -c simrun";
        for (const std::string& flag : option.flags) {
            lines += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
        }
        lines += fmt::format("{} -d '{}'\n", fish_value(option), with_backslashes(option.description, "\\'"));
    }
    return lines;
}

}  // namespace simrun::apps
