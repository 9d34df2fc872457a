// For a system of which only POSIX is assumed, such as macOS. A draft has a name from the start, and ACLs are not seen.
#include <algorithm>
#include <thread>

#include "apps/platform/posix/posix.hpp"
#include "apps/platform/process.hpp"

namespace simrun::apps {

int open_nameless(const std::filesystem::path& /*folder*/, mode_t /*mode*/) {
    return -1;
}

int give_name(int /*nameless*/, const char* /*name*/) {
    return -1;
}

int error_of_fixed_file(const std::filesystem::path& /*path*/) {
    return 0;
}

bool has_acl(const std::filesystem::path& /*path*/) {
    return false;
}

Acl copy_acl(const std::filesystem::path& /*old*/, int /*descriptor*/, bool /*has_same_group*/) {
    return Acl::none;
}

void limit_processor_time(pid_t /*child*/, std::chrono::seconds /*time*/) {}

int usable_cores() {
    return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

}  // namespace simrun::apps
