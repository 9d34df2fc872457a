#include "apps/cli/undoable_files.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "source/path.hpp"

namespace simrun::apps {
namespace {

// log.txt is kept as log.1.txt, or under the next number that is free. The copy has the same permissions.
std::filesystem::path keep_copy(const std::filesystem::path& path) {
    for (int number = 1;; ++number) {
        std::filesystem::path copy = path;
        copy.replace_extension(path_of(std::to_string(number))) += path.extension();
        std::error_code error;
        if (std::filesystem::exists(std::filesystem::symlink_status(copy, error))) {
            continue;
        }
        if (!std::filesystem::copy_file(path, copy, error)) {
            throw FileError(fmt::format("cannot keep a copy of {} to go back: {}", path.string(), error.message()));
        }
        return copy;
    }
}

}  // namespace

void UndoableFiles::write(const std::filesystem::path& path, std::string_view bytes) {
    const std::filesystem::path real = disk_.real_path(path);
    const auto known = originals_.find(real);
    std::optional<std::string> first_bytes;
    if (known != originals_.end()) {
        look_for_edit(known->second);
    } else {
        first_bytes = disk_.read(path);
    }
    disk_.write(path, bytes);  // if this fails, there is nothing more to undo
    Original& original = originals_.try_emplace(real, Original{path, std::move(first_bytes)}).first->second;
    original.last_hash = std::hash<std::string_view>()(bytes);
}

void UndoableFiles::look_for_edit(Original& original) const {
    const std::optional<std::string> bytes = disk_.read(original.path);
    original.was_edited = original.was_edited || (bytes && std::hash<std::string_view>()(*bytes) != original.last_hash);
}

std::vector<std::filesystem::path> UndoableFiles::undo() {
    std::vector<std::filesystem::path> copies;
    for (auto& [real, original] : std::exchange(originals_, {})) {
        look_for_edit(original);
        std::error_code error;
        if (original.was_edited && std::filesystem::exists(real, error)) {
            copies.push_back(keep_copy(real));
        }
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
    return copies;
}

void UndoableFiles::keep() {
    if (has_lost_data_) {
        disk_.note_lost_data();
    }
}

}  // namespace simrun::apps
