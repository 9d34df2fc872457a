// A model's files, whose changes can be taken back. A run that begins again must find them as they were at first.
#pragma once

#include <map>
#include <vector>

#include "source/files.hpp"

namespace simrun::apps {

// Writes go to the disk as usual, since someone may be following a log. What they replace is kept in memory.
class UndoableFiles final : public Files {
public:
    explicit UndoableFiles(Files& disk) : disk_(disk) {}

    // Brings back every file that was changed, and removes those that were made. Throws FileError.
    // If someone else has changed one meanwhile, a copy of it is kept first. Returns the paths of those copies.
    std::vector<std::filesystem::path> undo();
    // Nothing more will be undone, so a loss of data is now real.
    void keep();

    void write(const std::filesystem::path& path, std::string_view bytes) override;
    void note_lost_data() override { has_lost_data_ = true; }

    [[nodiscard]] const Encodings& encodings() const override { return disk_.encodings(); }
    [[nodiscard]] std::filesystem::path locate(const std::filesystem::path& folder,
                                               std::string_view name) const override {
        return disk_.locate(folder, name);
    }
    [[nodiscard]] std::optional<std::string> read(const std::filesystem::path& path) const override {
        return disk_.read(path);
    }
    void check_writable(const std::filesystem::path& path) const override { disk_.check_writable(path); }
    [[nodiscard]] std::vector<std::string> names_beside(const std::filesystem::path& path) const override {
        return disk_.names_beside(path);
    }
    [[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path) const override {
        return disk_.real_path(path);
    }

private:
    struct Original {
        std::filesystem::path path;        // as it was located
        std::optional<std::string> bytes;  // none if there was no such file
        std::size_t last_hash = 0;         // of what the model last wrote
        bool was_edited = false;
    };

    void look_for_edit(Original& original) const;

    Files& disk_;
    std::map<std::filesystem::path, Original> originals_;  // by real path
    bool has_lost_data_ = false;
};

}  // namespace simrun::apps
