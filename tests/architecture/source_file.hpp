// The project's C++ files, each split into the parts that the rules of the architecture look at.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace simrun::test {

struct SourceFile {
    SourceFile(std::string its_path, std::string_view text);

    // The first folder of the path, such as engine.
    [[nodiscard]] std::string top_folder() const { return path.substr(0, path.find('/')); }

    std::string path;                   // as an #include would name it
    std::vector<std::string> includes;  // each with its opening " or <
    std::vector<std::string> strings;   // the string literals
    std::string code;                   // the rest, without comments
};

// All of interpreter/ and stdlib-blocks/.
const std::vector<SourceFile>& project_sources();

}  // namespace simrun::test
