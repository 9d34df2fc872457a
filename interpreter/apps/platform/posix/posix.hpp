// What the files of this folder share. No file outside it may include this.
#pragma once

#include <sys/stat.h>

#include <cerrno>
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

}  // namespace simrun::apps
