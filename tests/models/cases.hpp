// Finds the cases in tests/cases, and decides which of them can run without the real program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "models/expectations.hpp"
#include "support/simulation.hpp"

namespace simrun::test {

// In order, from a folder of the project and all below it.
std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder, const std::string& extension);

struct CaseFile {
    explicit CaseFile(const std::filesystem::path& model);

    // False if the case is about the program itself: its formats, traces, studies, console or disk.
    [[nodiscard]] bool runs_in_process() const;
    // Throws if the command line would refuse the arguments.
    [[nodiscard]] apps::Options options() const;

    std::string name;  // of the model's file
    Case expected;
    Folder folder;  // the model, and the files and folders named NAME.* beside it
};

}  // namespace simrun::test
