#include "apps/cli/option_slips.hpp"

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/case_conv.hpp>
#include <charconv>

#include "engine/kernel/types.hpp"
#include "source/spelling.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

// CLI11 would read 010 as octal, and 0x10 as hexadecimal.
std::string as_decimal(const std::string& text) {
    Count number = 0;
    const char* const end = text.data() + text.size();
    const auto read = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, number);
    if (read.ptr != end || read.ec == std::errc::invalid_argument) {
        throw CLI::ValidationError(text + " is not a whole number in plain digits");
    }
    return read.ec == std::errc{} ? std::to_string(number) : text;
}

std::string check_file_name(std::string& name) {
    return name.starts_with("--") ? "a file must follow, not " + name : "";
}

// CLI11 would read -output as -o utput.
void check_spelling(const std::string& argument, const std::vector<std::string>& long_names) {
    const std::size_t dashes = argument.find_first_not_of('-');
    if (dashes != 1 && dashes != 2) {
        return;
    }
    const std::string typed = argument.substr(0, argument.find('='));
    const std::string name = to_upper(typed.substr(dashes));
    const bool is_known = std::ranges::count(long_names, name) > 0;
    const auto meant = dashes == 1 ? (is_known ? std::optional(name) : std::nullopt)
                       : is_known  ? std::nullopt
                                   : closest_word(name, {long_names.begin(), long_names.end()});
    if (meant) {
        throw CLI::ValidationError(typed,
                                   "there is no such option; did you mean --" + boost::to_lower_copy(*meant) + "?");
    }
}

}  // namespace

void guard_against_slips(CLI::App& app, std::span<const char* const> arguments) {
    std::vector<std::string> long_names;
    for (CLI::Option* option : app.get_options()) {
        const std::string type = option->get_type_name();
        if (type == "N" || type == "NUMBERS") {
            option->transform(as_decimal);
        } else if (type == "FILE" && option->nonpositional()) {
            option->check(CLI::Validator(check_file_name, ""));
        }
        std::ranges::transform(option->get_lnames(), std::back_inserter(long_names),
                               [](const std::string& name) { return to_upper(name); });
    }
    bool is_value = false;
    for (const std::string argument : arguments) {
        if (argument == "--") {
            break;
        }
        if (!std::exchange(is_value, false) && argument.starts_with('-')) {
            check_spelling(argument, long_names);
            const CLI::Option* option = app.get_option_no_throw(argument);
            is_value = option != nullptr && option->get_expected_min() > 0;
        }
    }
}

}  // namespace simrun::apps
