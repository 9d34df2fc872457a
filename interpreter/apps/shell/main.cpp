// A tool of the build. It fills in a template of the man page or of a shell's completion, from what --help printed.
#include <boost/algorithm/string/replace.hpp>
#include <iostream>
#include <set>

#include "apps/shell/option_lines.hpp"
#include "compiler/attributes.hpp"
#include "output/text/text_report.hpp"
#include "source/file_io.hpp"
#include "stdlib-blocks/gpss_world.hpp"

namespace simrun::apps {
namespace {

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
    for (const auto& keys : {keys_of(language.verbs()), keys_of(language.library()), keys_of(attributes())}) {
        words.insert(keys.begin(), keys.end());
    }
    return {words.begin(), words.end()};
}

std::string fill_in(std::string text, const std::string& help) {
    const std::vector<ListedOption> options =
        read_help(help, {{"WORD", words_of_the_language()}, {"SECTIONS", keys_of(section_names())}});
    boost::replace_all(text, "@MAN_OPTIONS@\n", man_lines(options));
    boost::replace_all(text, "@BASH_OPTIONS@\n", bash_lines(options));
    boost::replace_all(text, "@ZSH_OPTIONS@\n", zsh_lines(options));
    boost::replace_all(text, "@FISH_OPTIONS@\n", fish_lines(options));
    boost::replace_all(text, "@VERSION@", SIMRUN_VERSION);
    return text;
}

}  // namespace
}  // namespace simrun::apps

int main(int argc, char** argv) {
    if (argc != 3) {
        std::cerr << "usage: fill_template TEMPLATE HELP-FILE\n";
        return 2;
    }
    std::cout << simrun::apps::fill_in(simrun::apps::read_file(argv[1]), simrun::apps::read_file(argv[2]))
              << std::flush;
    return std::cout ? 0 : 1;
}
