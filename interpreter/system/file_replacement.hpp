// New contents for a file, which take its place in one step or not at all. Every failure is a std::system_error.
#pragma once

#include <filesystem>

#include "system/open_file.hpp"

namespace simrun::source {

// Where the file system allows, the draft has no name until the last moment, so that not even a kill leaves it behind.
// Nobody can read the draft, or the new file, who could not read the old one.
class FileReplacement {
public:
    // The target need not exist. If it is a link, the link itself is replaced.
    // It throws now, and not at the end, if the target cannot be replaced.
    // Who may use the new file is copied from `like`, if that exists, or else from the target.
    explicit FileReplacement(std::filesystem::path target, const std::filesystem::path& like = {});
    FileReplacement(const FileReplacement&) = delete;
    FileReplacement& operator=(const FileReplacement&) = delete;
    ~FileReplacement();

    [[nodiscard]] const OpenFile& draft() const { return draft_; }

    // Call it once.
    void put_in_place();

private:
    int open_draft();
    template <class Make>
    int name_draft(Make make);

    std::filesystem::path target_;
    std::filesystem::path like_;
    std::filesystem::path draft_name_;  // empty while it has none
    OpenFile draft_;
};

}  // namespace simrun::source
