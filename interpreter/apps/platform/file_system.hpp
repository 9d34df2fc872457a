// What simrun needs of the system's files beyond std::filesystem. Every failure is a std::system_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "namespaces.hpp"

namespace simrun::apps {

// ---- Names

// Why this system cannot safely take a name that a model gives, as a phrase to follow the name.
std::optional<std::string> fault_in_name(std::string_view name);

// With no . or .. in it. An empty path means the current directory. It does not look at the disk.
std::filesystem::path absolute_path(const std::filesystem::path& path);

// The absolute path with links followed, as far as it exists. A link to nothing stays as it is.
std::filesystem::path resolved_path(const std::filesystem::path& path);

bool is_a_link(const std::filesystem::path& path);

// Whether both lead to one file that exists, by whatever links or drives.
bool are_one_file(const std::filesystem::path& one, const std::filesystem::path& other);

// By an attribute of the file, and not by a point before its name.
bool is_marked_hidden(const std::filesystem::path& path);

// ---- Reading and writing

// A file that is open, with no buffer of its own.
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
    void check_has_space() const;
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

// Or a pipe.
bool is_device(const std::filesystem::path& path);

// Whether it is a device or the program's own standard output or error, which can be written but not replaced.
bool is_stream(const std::filesystem::path& path);

// Whether the disk is full or faulty, and the cause is not a wrong name or a missing permission.
bool is_disk_fault(std::error_code error);

// False if standard output is closed, or is a device that takes nothing.
bool output_takes_writes();

// A write beyond the size that `ulimit -f` allows is to fail as on a full disk, and not to kill the program.
void survive_oversized_files();

// Another program has opened the file since its replacement was begun. The new contents are in `copy`.
struct SavedAside : std::system_error {
    SavedAside(std::error_code cause, std::filesystem::path aside) : system_error(cause), copy(std::move(aside)) {}

    std::filesystem::path copy;
};

// New contents for a file, which take its place in one step or not at all.
// Where the file system allows, the draft has no name until the last moment, so that not even a kill leaves it behind.
// Nobody can read the draft, or the new file, who could not read the old one.
class FileReplacement {
public:
    // The target need not exist. If it is a link, the link itself is replaced.
    // It throws now, and not at the end, if the target cannot be replaced.
    // Who may use the new file is copied from `like`, if that exists, or else from the target.
    explicit FileReplacement(std::filesystem::path target, const std::filesystem::path& like = {});
    FileReplacement(const FileReplacement&) = delete;
    FileReplacement& operator=(const FileReplacement&) = delete;
    ~FileReplacement();

    [[nodiscard]] const OpenFile& draft() const { return draft_; }

    // Call it once.
    void put_in_place();

private:
    int open_draft();
    template <class Make>
    auto name_draft(Make make);

    std::filesystem::path target_;
    std::filesystem::path like_;
    std::filesystem::path draft_name_;  // empty while it has none
    OpenFile draft_;
};

// ---- Who may use a file

// Closes a folder to all who may not read the file, if there is one. Throws std::system_error.
void close_folder_as(const std::filesystem::path& file, const std::filesystem::path& folder);

// False on a file system that marks every file so, as a memory stick or a Windows drive does.
bool is_marked_executable(const std::filesystem::path& path);

}  // namespace simrun::apps
