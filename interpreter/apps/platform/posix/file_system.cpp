#include "apps/platform/file_system.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include "apps/platform/posix/posix.hpp"
#include "source/text.hpp"

namespace simrun::apps {

// ---- Names

// C:\data.txt, C:data.txt, \\host\share\data.txt or \data.txt.
std::optional<std::string> fault_in_name(std::string_view name) {
    const bool has_drive = name.size() >= 2 && name[1] == ':' && is_letter(static_cast<unsigned char>(name[0]));
    if (has_drive || name.starts_with('\\')) {
        return "is a path on a Windows computer; put the file beside the model and give its name alone";
    }
    return std::nullopt;
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    std::error_code unknown;
    return std::filesystem::absolute("." / path, unknown).lexically_normal();
}

std::filesystem::path resolved_path(const std::filesystem::path& path) {
    return std::filesystem::weakly_canonical("." / path);
}

bool is_a_link(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::is_symlink(path, missing);
}

bool are_one_file(const std::filesystem::path& one, const std::filesystem::path& other) {
    std::error_code missing;
    return std::filesystem::equivalent(one, other, missing);
}

bool is_marked_hidden(const std::filesystem::path& /*path*/) {
    return false;
}

// ---- Reading and writing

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

void OpenFile::check_has_space() const {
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

bool is_device(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::is_other(path, missing);
}

bool is_stream(const std::filesystem::path& path) {
    return is_device(path) || standard_stream_on(path);
}

bool output_takes_writes() {
    return write_nothing(STDOUT_FILENO) == 0;
}

void survive_oversized_files() {
    std::signal(SIGXFSZ, SIG_IGN);
}

bool is_disk_fault(std::error_code error) {
    const int number = error.value();
    return number == ENOSPC || number == EDQUOT || number == EFBIG || number == EIO;
}

// ---- Who may use a file

namespace {

constexpr mode_t anyone_executes = S_IXUSR | S_IXGRP | S_IXOTH;

[[noreturn]] void refuse_with(int error) {
    throw std::system_error(error, std::generic_category());
}

// The old group's members become others, and some others become the group, so each may have only what both had.
mode_t for_another_group(mode_t mode) {
    const mode_t shared = (mode >> 3U) & mode & S_IRWXO;
    return (mode & S_IRWXU) | (shared << 3U) | shared;
}

// Throws if the file exists, and the user may not write it or could not rename another over it.
void check_replaceable(const std::filesystem::path& path) {
    // Renaming asks only for the folder's permission, and would replace a read-only file.
    if (::access(path.c_str(), W_OK) != 0 && errno != ENOENT) {
        refuse_with(errno);
    }
    FileStatus file{};
    FileStatus folder{};
    if (::stat(path.c_str(), &file) != 0 || ::stat((path.parent_path() / ".").c_str(), &folder) != 0) {
        return;
    }
    // In a sticky folder, as is usual for a shared one, only an owner may take a file away.
    const uid_t user = ::geteuid();
    if ((folder.st_mode & S_ISVTX) != 0 && user != 0 && user != file.st_uid && user != folder.st_uid) {
        refuse_with(EPERM);
    }
    if (const int error = error_of_fixed_file(path); error != 0) {
        refuse_with(error);
    }
}

// Gives an open file the owner, group, mode and ACL of the file at `old`, if there is one.
// Where the system refuses some of that, fewer people get access, and never more.
void copy_access(const std::filesystem::path& old, int descriptor) {
    FileStatus was{};
    if (::stat(old.c_str(), &was) != 0) {
        return;
    }
    constexpr auto same_owner = static_cast<uid_t>(-1);
    constexpr auto same_group = static_cast<gid_t>(-1);
    ::fchmod(descriptor, for_owner_alone);
    const bool has_same_group = ::fchown(descriptor, same_owner, was.st_gid) == 0;
    if (copy_acl(old, descriptor, has_same_group) == Acl::none) {
        const mode_t mode = was.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO);
        ::fchmod(descriptor, has_same_group ? mode : for_another_group(mode));
    }
    // Only root can give a file away. Anyone else becomes the owner of what they have just written.
    std::ignore = ::fchown(descriptor, was.st_uid, same_group);
}

}  // namespace

void close_folder_as(const std::filesystem::path& file, const std::filesystem::path& folder) {
    FileStatus pattern{};
    if (::stat(file.c_str(), &pattern) != 0) {
        return;
    }
    FileStatus now{};
    or_throw(::stat(folder.c_str(), &now));
    mode_t readers = pattern.st_mode;
    if (has_acl(file)) {
        readers = for_owner_alone;
    } else if (pattern.st_gid != now.st_gid || has_acl(folder)) {
        readers = for_another_group(readers);
    }
    const mode_t barred = ((readers & S_IRGRP) == 0 ? S_IRWXG : 0) | ((readers & S_IROTH) == 0 ? S_IRWXO : 0);
    if ((now.st_mode & barred) != 0) {
        or_throw(::chmod(folder.c_str(), now.st_mode & ALLPERMS & ~barred));
    }
}

bool is_marked_executable(const std::filesystem::path& path) {
    FileStatus file{};
    if (::stat(path.c_str(), &file) != 0 || (file.st_mode & anyone_executes) == 0) {
        return false;
    }
    // A new file shows whether the mark means anything here.
    std::string name = (path.parent_path() / ".simrun-XXXXXX").string();
    const int sample = ::mkstemp(name.data());
    if (sample < 0) {
        return true;
    }
    const bool marks_all = ::fstat(sample, &file) == 0 && (file.st_mode & anyone_executes) != 0;
    ::close(sample);
    ::unlink(name.c_str());
    return !marks_all;
}

// ---- Replacing a file

// Calls `make` with one name after another, until it finds one that is free. Returns what `make` did.
template <class Make>
auto FileReplacement::name_draft(Make make) {
    for (int attempt = 0;; ++attempt) {
        std::filesystem::path name = target_.parent_path() / fmt::format(".simrun-{}-{}.tmp", ::getpid(), attempt);
        if (const int result = make(name.c_str()); result >= 0 || errno != EEXIST) {
            or_throw(result);
            draft_name_ = std::move(name);
            return result;
        }
    }
}

FileReplacement::FileReplacement(std::filesystem::path target, const std::filesystem::path& like)
    : target_(std::move(target)), like_(::access(like.c_str(), F_OK) == 0 ? like : target_), draft_(open_draft()) {}

FileReplacement::~FileReplacement() {
    if (!draft_name_.empty()) {
        ::unlink(draft_name_.c_str());
    }
}

int FileReplacement::open_draft() {
    check_replaceable(target_);
    // A mode with nothing for the group also masks all that the folder's default ACL would grant.
    const mode_t mode = ::access(like_.c_str(), F_OK) == 0 ? for_owner_alone : as_umask_allows;
    if (const int nameless = open_nameless(target_.parent_path() / ".", mode); nameless >= 0) {
        return nameless;
    }
    return name_draft([&](const char* name) { return ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode); });
}

void FileReplacement::put_in_place() {
    copy_access(like_, draft_.descriptor_);
    if (draft_name_.empty()) {
        name_draft([&](const char* name) { return give_name(draft_.descriptor_, name); });
    }
    draft_.close();
    or_throw(std::rename(draft_name_.c_str(), target_.c_str()));
    draft_name_.clear();
}

}  // namespace simrun::apps
