#include "system/file_access.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <tuple>

#include "system/posix.hpp"

namespace simrun::source {
namespace {

constexpr mode_t anyone_executes = S_IXUSR | S_IXGRP | S_IXOTH;

[[noreturn]] void refuse_with(int error) {
    throw std::system_error(error, std::generic_category());
}

bool means_no_acl(int error) {
    return error == ENODATA || error == ENOTSUP;
}

// The old group's members become others, and some others become the group, so each may have only what both had.
mode_t for_another_group(mode_t mode) {
    const mode_t shared = (mode >> 3U) & mode & S_IRWXO;
    return (mode & S_IRWXU) | (shared << 3U) | shared;
}

constexpr const char* posix_acl = "system.posix_acl_access";

bool has_posix_acl(const std::filesystem::path& path) {
    return ::getxattr(path.c_str(), posix_acl, nullptr, 0) >= 0;
}

// The file is its owner's alone when this begins, and stays so if an ACL cannot be set right.
void copy_permissions(const std::filesystem::path& old, mode_t mode, int descriptor, bool has_same_group) {
    std::string acl(XATTR_SIZE_MAX, '\0');
    for (const char* kind : {posix_acl, "system.nfs4_acl"}) {
        const ssize_t size = ::getxattr(old.c_str(), kind, acl.data(), acl.size());
        // Setting an ACL sets the mode too.
        if (size >= 0 && has_same_group) {
            ::fsetxattr(descriptor, kind, acl.data(), size, 0);
            return;
        }
        if (size >= 0 || !means_no_acl(errno)) {
            return;
        }
    }
    // A new file takes on the default ACL of its folder, which the old one did not have.
    if (::fremovexattr(descriptor, posix_acl) == 0 || means_no_acl(errno)) {
        ::fchmod(descriptor, has_same_group ? mode : for_another_group(mode));
    }
}

}  // namespace

void check_replaceable(const std::filesystem::path& path) {
    // Renaming asks only for the folder's permission, and would replace a read-only file.
    if (::access(path.c_str(), W_OK) != 0 && errno != ENOENT) {
        refuse_with(errno);
    }
    struct statx file {};
    FileStatus folder{};
    if (::statx(AT_FDCWD, path.c_str(), 0, STATX_UID, &file) != 0 ||
        ::stat((path.parent_path() / ".").c_str(), &folder) != 0) {
        return;
    }
    // In a sticky folder, as is usual for a shared one, only an owner may take a file away.
    const uid_t user = ::geteuid();
    const bool is_stuck = (folder.st_mode & S_ISVTX) != 0 && user != 0 && user != file.stx_uid && user != folder.st_uid;
    if (is_stuck || (file.stx_attributes & STATX_ATTR_APPEND) != 0) {
        refuse_with(EPERM);
    }
    if ((file.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0) {
        refuse_with(EBUSY);
    }
}

void copy_access(const std::filesystem::path& old, int descriptor) {
    FileStatus was{};
    if (::stat(old.c_str(), &was) != 0) {
        return;
    }
    constexpr auto same_owner = static_cast<uid_t>(-1);
    constexpr auto same_group = static_cast<gid_t>(-1);
    ::fchmod(descriptor, for_owner_alone);
    const bool has_same_group = ::fchown(descriptor, same_owner, was.st_gid) == 0;
    copy_permissions(old, was.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO), descriptor, has_same_group);
    // Only root can give a file away. Anyone else becomes the owner of what they have just written.
    std::ignore = ::fchown(descriptor, was.st_uid, same_group);
}

void close_folder_as(const std::filesystem::path& file, const std::filesystem::path& folder) {
    FileStatus pattern{};
    if (::stat(file.c_str(), &pattern) != 0) {
        return;
    }
    FileStatus now{};
    or_throw(::stat(folder.c_str(), &now));
    mode_t readers = pattern.st_mode;
    if (has_posix_acl(file)) {
        readers = for_owner_alone;
    } else if (pattern.st_gid != now.st_gid || has_posix_acl(folder)) {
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

}  // namespace simrun::source
