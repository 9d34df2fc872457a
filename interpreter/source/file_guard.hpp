// Knows what each file of a run is for, and sees that no output replaces an input or another output.
#pragma once

#include <atomic>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "source/disk_files.hpp"

namespace simrun::source {

// It is no FileError, which a model could survive: the program must end before the output is put in place.
struct FileClash : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The model reaches the disk through it. Once the translation is over, threads may share it.
class FileGuard final : public Files {
public:
    struct Use {
        std::filesystem::path path;  // empty for none
        std::string role;
        std::string flag = {};  // of an output
    };

    // The folders are as for DiskFiles. Throws FileClash, and so does read().
    FileGuard(std::vector<std::filesystem::path> folders, std::vector<Use> inputs, std::vector<Use> outputs = {});

    [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& folder,
                                               std::string_view name) const override {
        return disk_.locate(folder, name);
    }
    [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& path) const override;
    void write(const std::filesystem::path& path, std::string_view bytes) override;
    void check_writable(const std::filesystem::path& path) const override;
    void write_copy(const std::filesystem::path& copy, const std::filesystem::path& original,
                    std::string_view bytes) override;
    void check_copy_writable(const std::filesystem::path& copy) const override;
    [[nodiscard]] std::vector<std::string> names_beside(const std::filesystem::path& path) const override {
        return disk_.names_beside(path);
    }
    void note_lost_data() override { has_lost_data_ = true; }

    // What was read up to now was INCLUDEd. What is read later is data, which the model may rewrite.
    void translation_ends() { is_translating_ = false; }
    // Throws FileClash if reading this file would, but reads nothing.
    void check_readable(const std::filesystem::path& path) const;
    // Whether a loss was noted, or the disk was full, whatever the model did about that.
    [[nodiscard]] bool has_lost_data() const { return has_lost_data_; }

private:
    static const Use* use_among(const std::vector<Use>& uses, const std::filesystem::path& path);
    [[nodiscard]] const Use* use_of(const std::filesystem::path& path) const;
    [[nodiscard]] std::string role_of_read(const std::filesystem::path& path) const;
    void check_unused(const std::filesystem::path& path) const;
    void add_output(Use output);
    [[noreturn]] static void refuse(const Use& output, const std::string& victim);

    DiskFiles disk_;
    mutable std::vector<Use> inputs_;
    std::vector<Use> outputs_;
    bool is_translating_ = true;
    std::atomic<bool> has_lost_data_ = false;
};

}  // namespace simrun::source
