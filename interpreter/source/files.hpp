// The files that a model may use, by INCLUDE or as data streams. The application provides them: on a disk, or in
// memory.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "namespaces.hpp"

namespace simrun::source {

// A file cannot be read, written or understood. The message gives the cause and, if there is one, the fix.
class FileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// A file is beyond one of the stated limits.
class FileLimitError : public FileError {
public:
    using FileError::FileError;
};

// A write failed because the disk is full or faulty: nothing was wrong with the file's name.
class DiskError : public FileError {
public:
    using FileError::FileError;
};

// The model named a file that it may not use.
class AccessError : public FileError {
public:
    using FileError::FileError;
};

// Converts between UTF-8 and other text encodings. Their names are those of iconv, such as CP1251 or UTF-16LE.
// Both functions throw FileError if the encoding is unknown.
class Encodings {
public:
    virtual ~Encodings() = default;

    // `bytes` as UTF-8. What does not decode stays as a stray byte, which is harmless in a comment.
    [[nodiscard]] virtual std::string decode(std::string_view bytes, const std::string& encoding) const = 0;

    // The bytes of `utf8` in `encoding`, or unchanged if that is empty. Bytes that are not UTF-8 are kept.
    // It also throws if the encoding lacks one of the characters.
    [[nodiscard]] virtual std::string encode(std::string_view utf8, const std::string& encoding) const = 0;
};

class Files {
public:
    virtual ~Files() = default;

    // The encodings in which these files can be read and written.
    [[nodiscard]] virtual const Encodings& encodings() const = 0;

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

    // Throws if the file is one that the application is about to replace with some output.
    virtual void check_readable(const std::filesystem::path& /*path*/) const {}
    // All that was read up to here is the model's own text.
    virtual void translation_ends() {}

    // As write() and check_writable(), for a file that stands in for `original`, in a folder that is made for it if
    // need be. Nobody can read either who cannot read the original.
    virtual void write_copy(const std::filesystem::path& copy, const std::filesystem::path& /*original*/,
                            std::string_view bytes) {
        write(copy, bytes);
    }
    virtual void check_copy_writable(const std::filesystem::path& /*copy*/) const {}

    // The names of the files in the folder of a located path, which are not hidden.
    [[nodiscard]] virtual std::vector<std::string> names_beside(const std::filesystem::path& /*path*/) const {
        return {};
    }

    // These two matter only where there are symbolic links. All the paths of one file have the same real path.
    [[nodiscard]] virtual std::filesystem::path real_path(const std::filesystem::path& path) const { return path; }
    [[nodiscard]] virtual bool is_link(const std::filesystem::path& /*path*/) const { return false; }

    // Something that the model wrote will never reach its file.
    virtual void note_lost_data() {}
};

}  // namespace simrun::source
