// The files that a model may touch, by INCLUDE or as data streams.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/text.hpp"

namespace simrun::source {

// The model named a file that it may not use.
class AccessError : public FileError {
public:
    using FileError::FileError;
};

class Files {
public:
    virtual ~Files() = default;

    // The path that `name` means to a file in `folder`, read as Windows would: any letter case, either slash.
    // The file need not exist. Throws AccessError.
    [[nodiscard]] virtual std::filesystem::path locate(const std::filesystem::path& folder,
                                                       std::string_view name) const = 0;

    // The bytes of a located file, or nothing if there is no such file. Throws FileError.
    [[nodiscard]] virtual std::optional<std::string> read(const std::filesystem::path& path) const = 0;

    // Replaces a located file, whole or not at all. Throws FileError.
    virtual void write(const std::filesystem::path& path, std::string_view bytes) = 0;

    // Throws what write() would, as far as that can be known without the bytes. It changes nothing.
    virtual void check_writable(const std::filesystem::path& /*path*/) const {}

    // The same two for a file that stands in for `original`, in a folder that is made for it if need be.
    // Nobody can read either who cannot read the original.
    virtual void write_copy(const std::filesystem::path& copy, const std::filesystem::path& /*original*/,
                            std::string_view bytes) {
        write(copy, bytes);
    }
    virtual void check_copy_writable(const std::filesystem::path& /*copy*/) const {}

    // The names of the files in the folder of a located path, which are not hidden.
    [[nodiscard]] virtual std::vector<std::string> names_beside(const std::filesystem::path& /*path*/) const {
        return {};
    }

    // Something that the model wrote will never reach its file.
    virtual void note_lost_data() {}
};

}  // namespace simrun::source
