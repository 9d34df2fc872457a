#include "models/cases.hpp"

#include <algorithm>
#include <iostream>
#include <set>
#include <stdexcept>
#include <variant>

namespace simrun::test {

std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder, const std::string& extension) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(SIMRUN_SOURCE_DIR / folder)) {
        if (entry.is_regular_file() && entry.path().extension() == extension) {
            files.push_back(entry.path());
        }
    }
    std::ranges::sort(files);
    return files;
}

CaseFile::CaseFile(const std::filesystem::path& model)
    : name(model.filename().string()), expected(read_case(read_file(model))) {
    const std::filesystem::path home = model.parent_path();
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home)) {
        const std::filesystem::path file = entry.path().lexically_relative(home);
        if (!entry.is_regular_file() || file.begin()->stem() != model.stem()) {
            continue;
        }
        if (file.extension() == ".report") {
            expected.report = read_file(entry);
        } else {
            folder[file.generic_string()] = read_file(entry);
        }
    }
}

bool CaseFile::runs_in_process() const {
    // These only fill in what load() and Session take.
    static const std::set<std::string> plain_options{"-c",
                                                     "--command",
                                                     "--start",
                                                     "--until",
                                                     "--check",
                                                     "--as-world",
                                                     "--strict",
                                                     "--star-multiplies",
                                                     "--show",
                                                     "--hide",
                                                     "--six-decimals",
                                                     "--generate-stream",
                                                     "--advance-stream",
                                                     "--transfer-stream",
                                                     "--tie-stream",
                                                     "--tolerance",
                                                     "--time-step",
                                                     "--pace",
                                                     "--stop-on-stream-error",
                                                     "--max-instant",
                                                     "--max-transactions"};
    return !expected.needs_disk && expected.input.empty() &&
           std::ranges::all_of(expected.arguments, [](const std::string& argument) {
               return !argument.starts_with('-') || plain_options.contains(argument);
           });
}

apps::Options CaseFile::options() const {
    std::vector<const char*> words{"simrun", name.c_str()};
    for (const std::string& argument : expected.arguments) {
        words.push_back(argument.c_str());
    }
    auto parsed = apps::parse_options(static_cast<int>(words.size()), words.data(), std::cout, std::cerr);
    if (!std::holds_alternative<apps::Options>(parsed)) {
        throw std::runtime_error("the ARGS of " + name + " are refused");
    }
    return std::get<apps::Options>(std::move(parsed));
}

}  // namespace simrun::test
