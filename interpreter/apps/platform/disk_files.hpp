// A model's files on the real disk. Teachers run other people's models, so a model is kept inside given folders.
// In its own folder it is also kept from hidden files, and from changing models, reports and programs.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "apps/platform/encodings.hpp"
#include "source/files.hpp"

namespace simrun::apps {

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
    [[nodiscard]] const Encodings& encodings() const override { return encodings_; }
    [[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path) const override;
    [[nodiscard]] bool is_link(const std::filesystem::path& path) const override;

private:
    [[nodiscard]] bool is_allowed(const std::filesystem::path& real) const;
    void check_place(const std::filesystem::path& path, std::string_view name) const;
    void check_kind(const std::filesystem::path& path, std::string_view bytes, bool is_copy) const;
    [[nodiscard]] bool has_written(const std::filesystem::path& real) const;

    SystemEncodings encodings_;
    std::filesystem::path named_folder_;  // the model's, absolute
    // These are absolute too, with links followed.
    std::filesystem::path own_folder_;
    std::vector<std::filesystem::path> allowed_folders_;
    std::set<std::filesystem::path> written_;  // whose contents have been checked already
    mutable std::mutex written_mutex_;
};

// It is not a FileError, which a model could handle: the program must end before the output is put in place.
struct FileClash : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Knows what each file of a run is for, and sees that no output replaces an input or another output.
// Once the translation is over, threads may share it.
class FileGuard final : public DiskFiles {
public:
    struct Use {
        std::filesystem::path path;  // empty for none
        std::string role;
        std::string flag = {};  // of an output
    };

    // The folders are as for DiskFiles. Throws FileClash, and so does read().
    FileGuard(std::vector<std::filesystem::path> folders, std::vector<Use> inputs, std::vector<Use> outputs = {});

    [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& path) const override;
    void write(const std::filesystem::path& path, std::string_view bytes) override;
    void check_writable(const std::filesystem::path& path) const override;
    void write_copy(const std::filesystem::path& copy, const std::filesystem::path& original,
                    std::string_view bytes) override;
    void check_copy_writable(const std::filesystem::path& copy) const override;
    void note_lost_data() override { has_lost_data_ = true; }

    // What was read up to now was INCLUDEd. What is read later is data, which the model may rewrite.
    void translation_ends() override { is_translating_ = false; }
    // Throws FileClash if reading this file would, but reads nothing.
    void check_readable(const std::filesystem::path& path) const override;
    // Whether a loss was noted, or the disk was full, whatever the model did about that.
    [[nodiscard]] bool has_lost_data() const { return has_lost_data_; }

private:
    static const Use* use_among(const std::vector<Use>& uses, const std::filesystem::path& path);
    [[nodiscard]] const Use* use_of(const std::filesystem::path& path) const;
    [[nodiscard]] std::string role_of_read(const std::filesystem::path& path) const;
    void check_unused(const std::filesystem::path& path) const;
    void add_output(Use output);
    [[noreturn]] static void refuse(const Use& output, const std::string& victim);

    mutable std::vector<Use> inputs_;
    std::vector<Use> outputs_;
    bool is_translating_ = true;
    std::atomic<bool> has_lost_data_ = false;
};

}  // namespace simrun::apps
