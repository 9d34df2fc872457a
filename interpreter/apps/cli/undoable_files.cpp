#include "apps/cli/undoable_files.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

namespace simrun::apps {

void UndoableFiles::write(const std::filesystem::path& path, std::string_view bytes) {
    const std::filesystem::path real = disk_.real_path(path);
    if (originals_.contains(real)) {
        disk_.write(path, bytes);
        return;
    }
    Original original{path, disk_.read(path)};
    disk_.write(path, bytes);  // if this fails, there is nothing to undo
    originals_.emplace(real, std::move(original));
}

void UndoableFiles::undo() {
    for (const auto& [real, original] : std::exchange(originals_, {})) {
        std::error_code error;
        if (original.bytes) {
            disk_.write(original.path, *original.bytes);
        } else {
            std::filesystem::remove(real, error);
        }
        if (error) {
            throw FileError(fmt::format("cannot remove {} to go back: {}", original.path.string(), error.message()));
        }
    }
    has_lost_data_ = false;
}

void UndoableFiles::keep() {
    if (has_lost_data_) {
        disk_.note_lost_data();
    }
}

}  // namespace simrun::apps
