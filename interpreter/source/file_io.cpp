#include "source/file_io.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <optional>
#include <system_error>
#include <utility>

#include "source/text.hpp"

namespace simrun {

// Closes its file when it goes.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    [[nodiscard]] int number() const { return number_; }

    bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

private:
    int number_;
};

namespace {

namespace fs = std::filesystem;

using FileStatus = struct stat;
using Chunk = std::array<char, 65536>;

[[noreturn]] void fail(std::string_view action, const fs::path& path, int error) {
    throw FileError(fmt::format("cannot {} {}: {}", action, path.string(), std::generic_category().message(error)));
}

// The standard stream that is already open on this file. Replacing the file would lose what that stream writes.
std::optional<int> standard_stream_on(const FileStatus& file) {
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        FileStatus stream{};
        if (::fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev && stream.st_ino == file.st_ino) {
            return descriptor;
        }
    }
    return std::nullopt;
}

}  // namespace

std::string read_file(const fs::path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (file.number() < 0) {
        fail("read", path, errno);
    }
    std::string bytes;
    Chunk chunk;
    while (const ssize_t count = ::read(file.number(), chunk.data(), chunk.size())) {
        if (count < 0) {
            fail("read", path, errno);
        }
        check_file_size(bytes.size() + count, path.native());
        bytes.append(chunk.data(), count);
    }
    return bytes;
}

fs::path follow_links(const fs::path& path) {
    std::error_code error;
    fs::path followed = fs::weakly_canonical(fs::path(".") / path, error);
    if (error) {
        fail("find", path, error.value());
    }
    return followed;
}

// Unlike std::filebuf, it remembers why a write failed.
class AtomicFile::Buffer : public std::streambuf {
public:
    explicit Buffer(int descriptor) : file_(descriptor) { start_chunk(); }

    // Returns the first error number, or 0.
    int close() {
        write_chunk();
        if (!file_.close() && error_ == 0) {
            error_ = errno;
        }
        return error_;
    }

private:
    bool write_chunk() {
        for (const char* next = pbase(); next != pptr() && error_ == 0;) {
            const ssize_t count = ::write(file_.number(), next, pptr() - next);
            if (count >= 0) {
                next += count;
            } else if (errno != EINTR) {
                error_ = errno;
            }
        }
        start_chunk();
        return error_ == 0;
    }

    int sync() override { return write_chunk() ? 0 : -1; }

    int_type overflow(int_type byte) override {
        if (!write_chunk()) {
            return traits_type::eof();
        }
        return byte == traits_type::eof() ? traits_type::not_eof(byte) : sputc(traits_type::to_char_type(byte));
    }

    void start_chunk() { setp(chunk_.data(), chunk_.data() + chunk_.size()); }

    Descriptor file_;
    Chunk chunk_;
    int error_ = 0;
};

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
    const int descriptor = open_output();
    if (descriptor < 0) {
        fail("write", path_, errno);
    }
    buffer_ = std::make_unique<Buffer>(descriptor);
    stream_.rdbuf(buffer_.get());
}

AtomicFile::~AtomicFile() {
    if (!temporary_.empty()) {
        ::unlink(temporary_.c_str());
    }
}

void AtomicFile::commit() {
    if (const int error = buffer_->close()) {
        fail("write", path_, error);
    }
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) {
        fail("write", path_, errno);
    }
    temporary_.clear();
}

// Like open(), these two return a descriptor, or -1 with errno set.
int AtomicFile::open_output() {
    FileStatus old{};
    if (::stat(path_.c_str(), &old) != 0) {
        return errno == ENOENT && path_.has_filename() ? create_temporary() : -1;
    }
    if (const std::optional<int> stream = standard_stream_on(old)) {
        return ::dup(*stream);
    }
    if (!S_ISREG(old.st_mode)) {
        return ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    }
    // Renaming asks only for the folder's permission, and would replace a read-only file.
    const int descriptor = ::access(path_.c_str(), W_OK) == 0 ? create_temporary() : -1;
    if (descriptor >= 0) {
        ::fchmod(descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
    return descriptor;
}

int AtomicFile::create_temporary() {
    constexpr mode_t as_umask_allows = 0666;
    target_ = follow_links(path_);
    for (int attempt = 0;; ++attempt) {
        temporary_ = target_.parent_path() / fmt::format(".simrun-{}-{}.tmp", ::getpid(), attempt);
        const int descriptor = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, as_umask_allows);
        if (descriptor >= 0 || errno != EEXIST) {
            return descriptor;
        }
    }
}

}  // namespace simrun
