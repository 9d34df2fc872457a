#include "study/private_files.hpp"

#include <fmt/core.h>

#include <system_error>

#include "study/checksum.hpp"

namespace simrun {

std::filesystem::path PrivateFiles::locate(const std::filesystem::path& folder, std::string_view name) const {
    return shared_.locate(folder, name);
}

std::optional<std::string> PrivateFiles::read(const std::filesystem::path& path) const {
    if (const auto own = written_.find(to_upper(path.string())); own != written_.end()) {
        return own->second;
    }
    std::optional<std::string> bytes = shared_.read(path);
    inputs_[path.string()] = checksum(bytes.value_or(""));
    return bytes;
}

void PrivateFiles::write(const std::filesystem::path& path, std::string_view bytes) {
    if (!owner_.empty()) {
        const std::filesystem::path folder =
            shared_.locate(path.parent_path(), path.filename().string() + ".replications");
        std::error_code error;
        std::filesystem::create_directory(folder, error);
        if (error) {
            throw FileError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
        }
        // Locating a new name searches the whole folder. Only a link could lead out of it.
        const std::string name = owner_ + path.extension().string();
        const bool is_link = std::filesystem::is_symlink(folder / name, error);
        shared_.write(is_link ? shared_.locate(folder, name) : folder / name, bytes);
    }
    written_[to_upper(path.string())] = bytes;
}

}  // namespace simrun
