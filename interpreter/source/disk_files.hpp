// A model's files on the real disk. Teachers run other people's models, so a model is kept inside given folders.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/files.hpp"

namespace simrun {

// It keeps no state but the folders, so threads may share one.
class DiskFiles : public Files {
public:
    // The first is the model's own folder. Here and in locate(), an empty path means the current directory.
    explicit DiskFiles(std::vector<std::filesystem::path> allowed_folders);

    [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& folder,
                                               std::string_view name) const override;
    [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& path) const override;
    void write(const std::filesystem::path& path, std::string_view bytes) override;

private:
    void check_allowed(const std::filesystem::path& path, std::string_view name) const;

    std::vector<std::filesystem::path> allowed_folders_;  // absolute, with links followed
};

}  // namespace simrun
