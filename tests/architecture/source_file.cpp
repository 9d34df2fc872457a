#include "architecture/source_file.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include "support/program.hpp"

namespace simrun::test {
namespace {

// Removes the text up to and with `end`, and gives what came before that.
std::string take_through(std::string_view& text, std::string_view end) {
    std::string taken(text.substr(0, text.find(end)));
    text.remove_prefix(std::min(text.size(), taken.size() + end.size()));
    return taken;
}

std::string take_quoted(std::string_view& text) {
    std::size_t end = 1;
    while (text.at(end) != text.front()) {
        end += text[end] == '\\' ? 2 : 1;
    }
    std::string inside(text.substr(1, end - 1));
    text.remove_prefix(end + 1);
    return inside;
}

}  // namespace

SourceFile::SourceFile(std::string its_path, std::string_view text) : path(std::move(its_path)) {
    while (!text.empty()) {
        const bool follows_digit = !code.empty() && std::isdigit(static_cast<unsigned char>(code.back())) != 0;
        if (text.starts_with("#include ")) {
            take_through(text, " ");
            const std::string line = take_through(text, "\n");
            includes.push_back(line.substr(0, line.find_first_of("\">", 1)));
        } else if (text.starts_with("//")) {
            take_through(text, "\n");
        } else if (text.starts_with("/*")) {
            take_through(text, "*/");
        } else if (text.starts_with("R\"")) {
            const std::string delimiter = take_through(text, "(").substr(2);
            strings.push_back(take_through(text, ')' + delimiter + '"'));
        } else if (text.front() == '"') {
            strings.push_back(take_quoted(text));
        } else if (text.front() == '\'' && !follows_digit) {  // not as in 10'000
            take_quoted(text);
        } else {
            code += text.front();
            text.remove_prefix(1);
        }
    }
}

const std::vector<SourceFile>& project_sources() {
    static const std::vector<SourceFile> all = [] {
        const std::filesystem::path root = SIMRUN_SOURCE_DIR;
        std::vector<SourceFile> files;
        for (const auto& [folder, base] :
             {std::pair(root / "interpreter", root / "interpreter"), std::pair(root / "stdlib-blocks", root)}) {
            for (const std::filesystem::path& file : std::filesystem::recursive_directory_iterator(folder)) {
                if (file.extension() == ".cpp" || file.extension() == ".hpp") {
                    files.emplace_back(file.lexically_relative(base).generic_string(), read_file(file));
                }
            }
        }
        return files;
    }();
    return all;
}

}  // namespace simrun::test
