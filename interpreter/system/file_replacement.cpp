#include "system/file_replacement.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <string>
#include <utility>

#include "system/file_access.hpp"
#include "system/posix.hpp"

namespace simrun::source {
namespace {

// The only road by which an ordinary user can give a name to a file that has none.
constexpr const char* open_files = "/proc/self/fd";

}  // namespace

// Calls `make` with one name after another, until it finds one that is free. Returns what `make` did.
template <class Make>
int FileReplacement::name_draft(Make make) {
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
    if (::access(open_files, X_OK) == 0) {
        const int nameless = ::open((target_.parent_path() / ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
        if (nameless >= 0) {
            return nameless;
        }
    }
    return name_draft([&](const char* name) { return ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode); });
}

void FileReplacement::put_in_place() {
    copy_access(like_, draft_.descriptor_);
    if (draft_name_.empty()) {
        const std::string road = fmt::format("{}/{}", open_files, draft_.descriptor_);
        name_draft(
            [&](const char* name) { return ::linkat(AT_FDCWD, road.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW); });
    }
    draft_.close();
    or_throw(std::rename(draft_name_.c_str(), target_.c_str()));
    draft_name_.clear();
}

}  // namespace simrun::source
