// Reading and replacing whole files. Every failure is a FileError that names the file and the cause.
#pragma once

#include <filesystem>
#include <memory>
#include <ostream>
#include <string>

#include "source/files.hpp"

namespace simrun::apps {

// The bytes of a file, or of a pipe up to its end. Throws FileLimitError if there are too many.
std::string read_file(const std::filesystem::path& path);

// As resolved_path().
std::filesystem::path follow_links(const std::filesystem::path& path);

// Replaces a file whole or not at all, by writing a draft beside it and renaming that.
// What cannot be replaced, such as a pipe or /dev/stdout, is written directly.
class AtomicFile {
public:
    enum class Manner {
        durable,   // the old file or the new one outlasts even a power cut
        quick,     // it does not wait for the disk, so it suits a file that is written again and again
        followed,  // it grows in place, for a reader to follow; what is atomic is each flush of up to 64 KiB
    };

    // It throws if the file cannot be written, and does not touch the old one. In the manner `followed`, the first
    // flush empties that.
    // The new file is open to the same people as `like`, if that exists, or else as the old one.
    explicit AtomicFile(const std::filesystem::path& path, Manner manner = Manner::durable,
                        const std::filesystem::path& like = {});
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    // It throws as soon as a write fails: there is no point in running on.
    std::ostream& stream() { return stream_; }

    // Puts the new contents in place, or throws if any write failed. Call it once.
    void commit();
    // In place of commit(): brings back the old file, even in the manner `followed`.
    void roll_back();

private:
    class Buffer;

    std::unique_ptr<Buffer> buffer_;
    std::ostream stream_{nullptr};
};

}  // namespace simrun::apps
