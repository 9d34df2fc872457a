// What the files of this folder share, and what they need of linux/ or other_unix/. No other file may include this.
#pragma once

#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <system_error>

#include "namespaces.hpp"

namespace simrun::apps {

using FileStatus = struct stat;

inline constexpr mode_t as_umask_allows = 0666;
inline constexpr mode_t for_owner_alone = 0600;

// Passes on the result of a call that sets errno and returns -1 when it fails.
template <class Number>
Number or_throw(Number result) {
    if (result < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    return result;
}

// ---- What POSIX leaves to each system

// A new file in the folder, which vanishes unless it is given a name. Both return -1 if they fail.
int open_nameless(const std::filesystem::path& folder, mode_t mode);
int give_name(int nameless, const char* name);

// The errno of renaming another file over this one, if it is fixed in its place. Otherwise 0.
int error_of_fixed_file(const std::filesystem::path& path);

bool has_acl(const std::filesystem::path& path);

// With `none`, neither file has an ACL now, and the caller sets the mode. Setting an ACL sets the mode too.
enum class Acl { none, copied_or_closed };
// The open file is its owner's alone when this begins, and stays so if the ACL cannot be set right.
Acl copy_acl(const std::filesystem::path& old, int descriptor, bool has_same_group);

// If this program is killed, nothing else would end a child process.
void limit_processor_time(pid_t child, std::chrono::seconds time);

}  // namespace simrun::apps
