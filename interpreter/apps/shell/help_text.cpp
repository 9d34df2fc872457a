#include "apps/shell/help_text.hpp"

#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <sstream>

namespace simrun::apps {
namespace {

// CLI11 starts each description in this column, on a line of its own if the option reaches that far.
constexpr std::size_t description_column = 30;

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

// The usage is like "-c,--command TEXT ..." or "--start N Excludes: --until".
ListedOption read_option(const std::string& group, const std::string& usage, const std::string& description,
                         const UnlistedChoices& unlisted) {
    std::string flags;
    std::string value;
    std::istringstream(usage) >> flags >> value;
    ListedOption option{group, parts_of(flags, ','), boost::trim_copy(description)};
    option.repeats = usage.find(" ...") != std::string::npos;
    if (!value.empty() && !value.ends_with(':')) {
        read_value(option, value, unlisted);
    }
    return option;
}

}  // namespace

std::vector<ListedOption> read_help(const std::string& help, const UnlistedChoices& unlisted) {
    const std::vector<std::string> lines = parts_of(help + "\n", '\n');
    std::vector<ListedOption> options;
    std::string group;
    for (std::size_t index = 0; index + 1 < lines.size(); ++index) {
        const std::string& line = lines[index];
        const std::string& next = lines[index + 1];
        if (line.starts_with("  -") && next.find_first_not_of(' ') == description_column) {
            options.push_back(read_option(group, line, next, unlisted));
        } else if (line.starts_with("  -")) {
            options.push_back(
                read_option(group, line.substr(0, description_column), line.substr(description_column), unlisted));
        } else if (!line.starts_with(' ') && line.ends_with(':')) {
            group = line.substr(0, line.size() - 1);
        }
    }
    return options;
}

}  // namespace simrun::apps
