// A tool of the build. It fills in a template of the man page or of a shell's completion with the program's options.
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <exception>
#include <iostream>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "apps/options/options.hpp"
#include "apps/platform/file_io.hpp"
#include "output/text/text_report.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::apps {
namespace {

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

std::vector<std::string> parts_of(const std::string& text, char separator) {
    std::vector<std::string> parts;
    boost::split(parts, text, [separator](char each) { return each == separator; });
    return parts;
}

// The words in lower case of "gpss|xoshiro", "T|auto" or "NAME:{csv->2,text->0}".
std::vector<std::string> choices_in(const std::string& value) {
    const std::size_t brace = value.find('{');
    std::vector<std::string> choices = brace == std::string::npos
                                           ? parts_of(value, '|')
                                           : parts_of(value.substr(brace + 1, value.find('}') - brace - 1), ',');
    for (std::string& choice : choices) {
        choice = choice.substr(0, choice.find("->"));
    }
    std::erase_if(choices, [](const std::string& word) { return word.empty() || word[0] < 'a' || word[0] > 'z'; });
    return choices;
}

void read_value(ListedOption& option, const std::string& value, const UnlistedChoices& unlisted) {
    using enum ListedOption::Takes;
    const std::string& name = option.value_name = value.substr(0, value.find(':'));
    option.choices = unlisted.contains(name) ? unlisted.at(name) : choices_in(value);
    if (!option.choices.empty()) {
        option.takes = name == "SECTIONS" ? list : choice;
    } else {
        option.takes = name == "FILE" ? file : name == "DIR" ? folder : text;
    }
}

// From the program's own definitions, so that the man page and the completions are always up to date.
std::vector<ListedOption> listed_options(const UnlistedChoices& unlisted) {
    Options unused;
    CLI::App app;
    add_options(app, unused);
    std::vector<ListedOption> options;
    for (const CLI::Option* option : app.get_options([](const CLI::Option* each) { return each->nonpositional(); })) {
        ListedOption listed{option->get_group(), parts_of(option->get_name(false, true), ','),
                            option->get_description()};
        if (option->get_expected_min() > 0) {
            read_value(listed, option->get_type_name(), unlisted);
            listed.repeats = option->get_expected_max() > 1;
        }
        options.push_back(listed);
    }
    return options;
}

// ---- The options in the words of each template in this folder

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

// ---- Filling in

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
    std::vector<std::string> keys;
    keys.reserve(map.size());
    for (const auto& [key, value] : map) {
        keys.emplace_back(key);
    }
    return keys;
}

std::vector<std::string> words_of_the_language() {
    const Language language = stdlib::standard_language();
    std::set<std::string> words{"EXPERIMENT", "PROCEDURE"};
    for (const auto& keys : {keys_of(language.verbs()), keys_of(language.library()), keys_of(language.attributes())}) {
        words.insert(keys.begin(), keys.end());
    }
    return {words.begin(), words.end()};
}

std::string fill_in(std::string text) {
    const std::vector<ListedOption> options =
        listed_options({{"WORD", words_of_the_language()}, {"SECTIONS", keys_of(section_names())}});
    boost::replace_all(text, "@MAN_OPTIONS@\n", man_lines(options));
    boost::replace_all(text, "@BASH_OPTIONS@\n", bash_lines(options));
    boost::replace_all(text, "@ZSH_OPTIONS@\n", zsh_lines(options));
    boost::replace_all(text, "@FISH_OPTIONS@\n", fish_lines(options));
    boost::replace_all(text, "@VERSION@", SIMRUN_VERSION);
    return text;
}

}  // namespace

}  // namespace simrun::apps

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::cerr << "usage: fill_template TEMPLATE\n";
        return 2;
    }
    std::cout << simrun::apps::fill_in(simrun::apps::read_file(argv[1])) << std::flush;
    return std::cout ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
