// Reading and replacing whole files. Every failure is a FileError that names the file and the cause.
#pragma once

#include <filesystem>
#include <memory>
#include <ostream>
#include <string>

namespace simrun {

// The bytes of a file, or of a pipe up to its end. Throws FileLimitError if there are too many.
std::string read_file(const std::filesystem::path& path);

// The absolute path with symbolic links followed, as far as it exists. A link to nothing stays as it is.
std::filesystem::path follow_links(const std::filesystem::path& path);

// Replaces a file whole or not at all, by writing a temporary one beside it and renaming that.
// What cannot be replaced, such as a pipe or /dev/stdout, is written directly.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    std::ostream& stream() { return stream_; }

    // Puts the new contents in place, or throws if any write failed. Call it once.
    void commit();

private:
    class Buffer;

    int open_output();
    int create_temporary();

    std::filesystem::path path_;       // as the user named it
    std::filesystem::path target_;     // with links followed
    std::filesystem::path temporary_;  // empty when there is none to rename or remove
    std::unique_ptr<Buffer> buffer_;
    std::ostream stream_{nullptr};
};

}  // namespace simrun
