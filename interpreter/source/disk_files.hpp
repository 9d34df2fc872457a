// A model's files on the real disk. Teachers run other people's models, so a model is kept inside given folders.
// In its own folder it is also kept from hidden files, and from changing models, reports and programs.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "source/files.hpp"

namespace simrun::source {

// Threads may share one.
class DiskFiles : public Files {
public:
    // The first is the model's own folder. In the others the user has allowed all files.
    // Here and in locate(), an empty path means the current directory.
    explicit DiskFiles(std::vector<std::filesystem::path> folders);

    [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& folder,
                                               std::string_view name) const override;
    [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& path) const override;
    void write(const std::filesystem::path& path, std::string_view bytes) override;
    void check_writable(const std::filesystem::path& path) const override;
    void write_copy(const std::filesystem::path& copy, const std::filesystem::path& original,
                    std::string_view bytes) override;
    void check_copy_writable(const std::filesystem::path& copy) const override;
    [[nodiscard]] std::vector<std::string> names_beside(const std::filesystem::path& path) const override;

private:
    [[nodiscard]] bool is_allowed(const std::filesystem::path& real) const;
    void check_place(const std::filesystem::path& path, std::string_view name) const;
    void check_kind(const std::filesystem::path& path, std::string_view bytes, bool is_copy) const;
    [[nodiscard]] bool has_written(const std::filesystem::path& real) const;

    std::filesystem::path named_folder_;  // the model's, absolute
    // These are absolute too, with links followed.
    std::filesystem::path own_folder_;
    std::vector<std::filesystem::path> allowed_folders_;
    std::set<std::filesystem::path> written_;  // whose contents have been judged already
    mutable std::mutex written_mutex_;
};

}  // namespace simrun::source
