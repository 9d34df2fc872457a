#include "system/open_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <optional>
#include <utility>

#include "system/posix.hpp"

namespace simrun::source {
namespace {

// The standard stream that is already open on this file. Opening it anew would lose what that stream writes.
std::optional<int> standard_stream_on(const std::filesystem::path& path) {
    FileStatus file{};
    FileStatus stream{};
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
        if (::stat(path.c_str(), &file) == 0 && ::fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev &&
            stream.st_ino == file.st_ino) {
            return descriptor;
        }
    }
    return std::nullopt;
}

// It can do nothing for a pipe.
void take_back(int descriptor, std::size_t count) {
    const off_t start = ::lseek(descriptor, 0, SEEK_CUR) - static_cast<off_t>(count);
    if (start >= 0 && ::ftruncate(descriptor, start) == 0) {
        ::lseek(descriptor, start, SEEK_SET);
    }
}

// Writing nothing fails if the descriptor is closed or its device is full. To a socket it could be a message.
int write_nothing(int descriptor) {
    FileStatus file{};
    return ::fstat(descriptor, &file) == 0 && S_ISSOCK(file.st_mode) ? 0 : static_cast<int>(::write(descriptor, "", 0));
}

}  // namespace

OpenFile OpenFile::to_read(const std::filesystem::path& path) {
    return OpenFile(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

OpenFile OpenFile::to_append(const std::filesystem::path& path) {
    return OpenFile(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, as_umask_allows));
}

OpenFile OpenFile::to_overwrite(const std::filesystem::path& path) {
    if (const std::optional<int> stream = standard_stream_on(path)) {
        return OpenFile(::fcntl(*stream, F_DUPFD_CLOEXEC, 0), true);
    }
    return OpenFile(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, as_umask_allows));
}

OpenFile::OpenFile(int descriptor, bool is_shared) : descriptor_(or_throw(descriptor)), is_shared_(is_shared) {
    // A standard stream was closed. In its place, this file would get all that is printed.
    if (descriptor <= STDERR_FILENO) {
        descriptor_ = or_throw(::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
        ::close(descriptor);
    }
}

OpenFile::OpenFile(OpenFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), is_shared_(other.is_shared_) {}

OpenFile::~OpenFile() {
    if (descriptor_ >= 0) {
        ::close(descriptor_);
    }
}

std::size_t OpenFile::read(std::span<char> bytes) const {
    return or_throw(::read(descriptor_, bytes.data(), bytes.size()));
}

void OpenFile::write(std::string_view bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        if (const ssize_t count = ::write(descriptor_, bytes.data() + done, bytes.size() - done); count >= 0) {
            done += count;
        } else if (const int error = errno; error != EINTR) {
            if (done > 0 && !is_shared_) {
                take_back(descriptor_, done);
            }
            throw std::system_error(error, std::generic_category());
        }
    }
}

void OpenFile::check_has_room() const {
    if (FileStatus file{}; is_shared_ || ::fstat(descriptor_, &file) != 0 || !S_ISREG(file.st_mode)) {
        or_throw(write_nothing(descriptor_));
    } else {
        or_throw(::pwrite(descriptor_, "\n", 1, 0));
        cut_to(0);
    }
}

void OpenFile::cut_to(std::uint64_t size) const {
    or_throw(::ftruncate(descriptor_, static_cast<off_t>(size)));
}

// EINVAL is from a file that has nothing to sync, such as a pipe.
void OpenFile::sync() const {
    if (::fsync(descriptor_) != 0 && errno != EINVAL) {
        or_throw(-1);
    }
}

// Some network file systems have no locks, which is no reason to refuse.
bool OpenFile::try_lock() const {
    return ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void OpenFile::close() {
    or_throw(::close(std::exchange(descriptor_, -1)));
}

bool is_stream(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::is_other(path, missing) || standard_stream_on(path);
}

bool output_takes_writes() {
    return write_nothing(STDOUT_FILENO) == 0;
}

void survive_oversized_files() {
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace simrun::source
