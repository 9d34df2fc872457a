// A file that is open, with no buffer of its own. Every failure is a std::system_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

class OpenFile {
public:
    static OpenFile to_read(const std::filesystem::path& path);
    // These two make the file if there is none.
    static OpenFile to_append(const std::filesystem::path& path);
    static OpenFile to_overwrite(const std::filesystem::path& path);

    OpenFile(OpenFile&& other) noexcept;
    OpenFile& operator=(OpenFile&&) = delete;
    ~OpenFile();

    // Returns how many bytes it got, which is 0 only at the end.
    std::size_t read(std::span<char> bytes) const;
    // If the disk takes only some of the bytes, the file is cut back to what it was.
    void write(std::string_view bytes) const;
    // Throws if not even one byte could be written. The file must be a new one, a pipe or a device.
    void check_has_room() const;
    void cut_to(std::uint64_t size) const;
    // Returns once the contents would outlast a power cut.
    void sync() const;
    // False if another process has the lock. It lasts while the file is open.
    [[nodiscard]] bool try_lock() const;
    // Some file systems tell of a failed write only now.
    void close();

private:
    friend class FileReplacement;

    // Takes what open() has just returned. A shared file is one that others write too.
    explicit OpenFile(int descriptor, bool is_shared = false);

    int descriptor_;
    bool is_shared_;
};

// Whether this is a pipe, a device or the program's own standard output or error, which can be written but not
// replaced.
bool is_stream(const std::filesystem::path& path);

// False if standard output is closed, or is a device that takes nothing.
bool output_takes_writes();

// A write beyond the size that `ulimit -f` allows is to fail as on a full disk, and not to kill the program.
void survive_oversized_files();

}  // namespace simrun::source
