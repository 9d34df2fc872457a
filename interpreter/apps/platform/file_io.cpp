#include "apps/platform/file_io.hpp"

#include <fmt/format.h>

#include <array>
#include <optional>
#include <system_error>

#include "apps/platform/file_system.hpp"
#include "source/file_text.hpp"

namespace simrun::apps {
namespace {

namespace fs = std::filesystem;

using Chunk = std::array<char, 65536>;

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::error_code error) {
    const std::string message = fmt::format("cannot {} {}: {}", action, path.string(), error.message());
    if (is_disk_fault(error)) {
        throw DiskError(message);
    }
    throw FileError(message);
}

}  // namespace

std::string read_file(const fs::path& path) {
    try {
        const OpenFile file = OpenFile::to_read(path);
        std::string bytes;
        Chunk chunk;
        while (const std::size_t count = file.read(chunk)) {
            check_file_size(bytes.size() + count, path.string());
            bytes.append(chunk.data(), count);
        }
        return bytes;
    } catch (const std::system_error& error) {
        fail("read", path, error.code());
    }
}

fs::path follow_links(const fs::path& path) {
    try {
        return resolved_path(path);
    } catch (const std::system_error& error) {
        fail("find", path, error.code());
    }
}

// Unlike std::filebuf, it says why a write failed.
class AtomicFile::Buffer : public std::streambuf {
public:
    Buffer(const fs::path& path, Manner manner, const fs::path& like) : path_(path), manner_(manner) {
        // Opening a folder is what gives the right error for it.
        std::error_code missing;
        if (is_stream(path) || !path.has_filename() || fs::is_directory(path, missing)) {
            direct_.emplace(OpenFile::to_overwrite(path));
        } else {
            replacement_ = std::make_unique<FileReplacement>(follow_links(path), like);
        }
        if (manner != Manner::quick) {
            (direct_ ? *direct_ : replacement_->draft()).check_has_space();
        }
        if (manner == Manner::followed && replacement_ && fs::exists(path, missing)) {
            copy_old_file();
        }
        start_chunk();
    }

    void write_chunk() {
        try {
            if (manner_ == Manner::followed && !direct_) {
                direct_.emplace(OpenFile::to_overwrite(path_));
            }
            if (!error_) {
                (direct_ ? *direct_ : replacement_->draft()).write({pbase(), pptr()});
            }
        } catch (const std::system_error& error) {
            error_ = error.code();
        }
        start_chunk();
        if (error_) {
            fail("write", path_, error_);
        }
    }

    void close() {
        write_chunk();
        try {
            if (direct_) {
                direct_->close();
                return;
            }
            if (manner_ == Manner::durable) {
                replacement_->draft().sync();
            }
            replacement_->put_in_place();
        } catch (const SavedAside& aside) {
            throw FileError(fmt::format("another program has {} open, so the new one is saved as {}", path_.string(),
                                        aside.copy.filename().string()));
        } catch (const std::system_error& error) {
            fail("write", path_, error.code());
        }
    }

    void roll_back() {
        if (!direct_ || !replacement_) {
            return;
        }
        direct_.reset();  // Windows cannot replace a file that is open
        try {
            has_old_copy_ ? replacement_->put_in_place() : static_cast<void>(fs::remove(path_));
        } catch (const std::system_error& error) {
            fail("restore", path_, error.code());
        }
    }

private:
    void copy_old_file() {
        const OpenFile old = OpenFile::to_read(path_);
        while (const std::size_t count = old.read(chunk_)) {
            replacement_->draft().write({chunk_.data(), count});
        }
        has_old_copy_ = true;
    }

    int sync() override {
        write_chunk();
        return 0;
    }

    int_type overflow(int_type byte) override {
        write_chunk();
        return byte == traits_type::eof() ? traits_type::not_eof(byte) : sputc(traits_type::to_char_type(byte));
    }

    void start_chunk() { setp(chunk_.data(), chunk_.data() + chunk_.size()); }

    fs::path path_;  // as the user named it
    Manner manner_;
    std::optional<OpenFile> direct_;
    std::unique_ptr<FileReplacement> replacement_;  // the new contents, or the old ones of a followed file
    bool has_old_copy_ = false;
    Chunk chunk_;
    std::error_code error_;  // the first, after which nothing is written
};

AtomicFile::AtomicFile(const fs::path& path, Manner manner, const fs::path& like) {
    try {
        buffer_ = std::make_unique<Buffer>(path, manner, like);
    } catch (const std::system_error& error) {
        fail("write", path, error.code());
    }
    stream_.rdbuf(buffer_.get());
    stream_.exceptions(std::ios::badbit);
}

AtomicFile::~AtomicFile() = default;

void AtomicFile::commit() {
    buffer_->close();
}

void AtomicFile::roll_back() {
    buffer_->roll_back();
}

}  // namespace simrun::apps
