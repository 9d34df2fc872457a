// What Linux offers beyond POSIX.
#include <fcntl.h>
#include <fmt/format.h>
#include <linux/limits.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <string>

#include "apps/platform/posix/posix.hpp"
#include "apps/platform/process.hpp"

namespace simrun::apps {
namespace {

// The only way in which an ordinary user can give a name to a file that has none.
constexpr const char* open_files = "/proc/self/fd";

constexpr const char* posix_acl = "system.posix_acl_access";

bool means_no_acl(int error) {
    return error == ENODATA || error == ENOTSUP;
}

// What RLIMIT_DATA counts, and the main stack.
std::uint64_t data_bytes() {
    constexpr int data_column = 6;
    std::ifstream sizes("/proc/self/statm");
    std::uint64_t pages = 0;
    for (int column = 0; column < data_column; ++column) {
        sizes >> pages;
    }
    return pages * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
}

rlimit limit_on(decltype(RLIMIT_DATA) resource) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    return limit;
}

}  // namespace

// ---- Files

int open_nameless(const std::filesystem::path& folder, mode_t mode) {
    return ::access(open_files, X_OK) == 0 ? ::open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode) : -1;
}

int give_name(int nameless, const char* name) {
    const std::string link = fmt::format("{}/{}", open_files, nameless);
    return ::linkat(AT_FDCWD, link.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
}

int error_of_fixed_file(const std::filesystem::path& path) {
    struct statx file {};
    ::statx(AT_FDCWD, path.c_str(), 0, 0, &file);
    if ((file.stx_attributes & STATX_ATTR_APPEND) != 0) {
        return EPERM;
    }
    return (file.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0 ? EBUSY : 0;
}

bool has_acl(const std::filesystem::path& path) {
    return ::getxattr(path.c_str(), posix_acl, nullptr, 0) >= 0;
}

Acl copy_acl(const std::filesystem::path& old, int descriptor, bool has_same_group) {
    std::string acl(XATTR_SIZE_MAX, '\0');
    for (const char* kind : {posix_acl, "system.nfs4_acl"}) {
        const ssize_t size = ::getxattr(old.c_str(), kind, acl.data(), acl.size());
        if (size >= 0 && has_same_group) {
            ::fsetxattr(descriptor, kind, acl.data(), size, 0);
        }
        if (size >= 0 || !means_no_acl(errno)) {
            return Acl::copied_or_closed;
        }
    }
    // A new file takes on the default ACL of its folder, which the old one did not have.
    return ::fremovexattr(descriptor, posix_acl) == 0 || means_no_acl(errno) ? Acl::none : Acl::copied_or_closed;
}

// ---- Processes

int usable_cores() {
    cpu_set_t cores;
    return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

bool limit_memory_growth(std::uint64_t bytes, int threads) {
    const rlimit old = limit_on(RLIMIT_DATA);
    const rlimit wanted{data_bytes() + bytes + threads * full_stack_bytes, old.rlim_max};
    return wanted.rlim_cur < std::min(old.rlim_cur, limit_on(RLIMIT_AS).rlim_cur) &&
           ::setrlimit(RLIMIT_DATA, &wanted) == 0;
}

void raise_memory_limit(std::uint64_t bytes) {
    rlimit limit = limit_on(RLIMIT_DATA);
    limit.rlim_cur += std::min<rlim_t>(bytes, limit.rlim_max - limit.rlim_cur);
    ::setrlimit(RLIMIT_DATA, &limit);
}

void limit_processor_time(pid_t child, std::chrono::seconds time) {
    const auto seconds = static_cast<rlim_t>(time.count());
    const rlimit limit{seconds, seconds};
    ::prlimit(child, RLIMIT_CPU, &limit, nullptr);
}

}  // namespace simrun::apps
