#include "source/file_guard.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "source/file_io.hpp"

namespace simrun::source {
namespace {

namespace fs = std::filesystem;

// By any link or spelling, and whether it exists or not. A device such as /dev/null has no contents to lose.
bool is_same_file(const fs::path& one, const fs::path& other) {
    std::error_code unknown;
    if (fs::exists(one, unknown)) {
        return fs::is_regular_file(one, unknown) && fs::equivalent(one, other, unknown);
    }
    const fs::path place = fs::weakly_canonical("." / one, unknown);
    return !unknown && place == fs::weakly_canonical("." / other, unknown);
}

}  // namespace

FileGuard::FileGuard(std::vector<fs::path> folders, std::vector<Use> inputs, std::vector<Use> outputs)
    : disk_(std::move(folders)), inputs_(std::move(inputs)) {
    for (Use& output : outputs) {
        add_output(std::move(output));
    }
}

const FileGuard::Use* FileGuard::use_among(const std::vector<Use>& uses, const fs::path& path) {
    const auto found =
        std::ranges::find_if(uses, [&](const Use& use) { return !use.path.empty() && is_same_file(use.path, path); });
    return found != uses.end() ? &*found : nullptr;
}

const FileGuard::Use* FileGuard::use_of(const fs::path& path) const {
    const Use* input = use_among(inputs_, path);
    return input != nullptr ? input : use_among(outputs_, path);
}

void FileGuard::add_output(Use output) {
    if (output.path.empty()) {
        return;
    }
    if (std::error_code unknown; fs::is_symlink(output.path, unknown) && !fs::exists(output.path, unknown)) {
        refuse(output, output.path.string() + ", a link to nothing");
    }
    if (const Use* earlier = use_of(output.path)) {
        refuse(output, earlier->role);
    }
    outputs_.push_back(std::move(output));
}

void FileGuard::refuse(const Use& output, const std::string& victim) {
    throw FileClash(fmt::format("{} would replace {}; give {} another file", output.role, victim, output.flag));
}

std::string FileGuard::role_of_read(const fs::path& path) const {
    return fmt::format("{}, which the model {}", path.string(), is_translating_ ? "includes" : "opens");
}

void FileGuard::check_readable(const fs::path& path) const {
    if (const Use* output = use_among(outputs_, path)) {
        refuse(*output, role_of_read(path));
    }
}

std::optional<std::string> FileGuard::read(const fs::path& path) const {
    check_readable(path);
    std::optional<std::string> bytes = disk_.read(path);
    if (bytes && is_translating_ && std::ranges::find(inputs_, path, &Use::path) == inputs_.end()) {
        inputs_.push_back({path, role_of_read(path)});
    }
    return bytes;
}

void FileGuard::check_unused(const fs::path& path) const {
    if (const Use* use = use_of(path)) {
        throw AccessError(fmt::format("the data stream would replace {}; give OPEN another file", use->role));
    }
}

void FileGuard::check_writable(const fs::path& path) const {
    check_unused(path);
    disk_.check_writable(path);
}

void FileGuard::check_copy_writable(const fs::path& copy) const {
    check_unused(copy);
    disk_.check_copy_writable(copy);
}

void FileGuard::write_copy(const fs::path& copy, const fs::path& original, std::string_view bytes) {
    check_unused(copy);
    disk_.write_copy(copy, original, bytes);
}

void FileGuard::write(const fs::path& path, std::string_view bytes) {
    check_unused(path);
    try {
        disk_.write(path, bytes);
    } catch (const DiskError&) {
        has_lost_data_ = true;
        throw;
    }
}

}  // namespace simrun::source
