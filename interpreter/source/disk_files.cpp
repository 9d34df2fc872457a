#include "source/disk_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "source/file_io.hpp"

namespace simrun {
namespace {

namespace fs = std::filesystem;

// C:\data.txt, C:data.txt, \\host\share\data.txt or \data.txt.
bool is_windows_absolute(std::string_view name) {
    const bool has_drive = name.size() >= 2 && name[1] == ':' && is_letter(static_cast<unsigned char>(name[0]));
    return has_drive || name.starts_with('\\');
}

void check_name(std::string_view name) {
    if (name.empty()) {
        throw FileError("the file name is empty");
    }
    if (name.find('\0') != std::string_view::npos) {
        throw FileError("the file name holds a NUL character");
    }
    if (is_windows_absolute(name)) {
        throw AccessError(fmt::format(
            "{} is a place on a Windows computer; put the file beside the model and give its name alone", name));
    }
}

// As on Windows, a .. cancels the step before it whatever that is. This also keeps a link from hiding behind a
// missing folder, as in missing/../link, where follow_links() would not see it.
fs::path as_windows_reads(std::string_view name) {
    std::string path(name);
    std::replace(path.begin(), path.end(), '\\', '/');
    return fs::path(path).lexically_normal();
}

// The entry of `folder` that is `name` in some letter case, or else `name` itself.
// An exact match wins, and then the first by name, since the order of a listing varies.
fs::path match_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(fs::symlink_status(folder / name, error))) {
        return name;
    }
    const std::string wanted = to_upper(name.native());
    std::optional<fs::path> match;
    for (fs::directory_iterator entry(folder / ".", error), end; entry != end; entry.increment(error)) {
        const fs::path candidate = entry->path().filename();
        if (to_upper(candidate.native()) == wanted && (!match || candidate < *match)) {
            match = candidate;
        }
    }
    return match.value_or(name);
}

bool is_inside(const fs::path& folder, const fs::path& path) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

// Returns whether the file exists. Opening a pipe or a device could wait for ever.
bool check_regular(const fs::path& path, std::string_view action) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        return false;
    }
    if (!fs::is_regular_file(status)) {
        const char* const kind = fs::is_directory(status) ? "it is a folder" : "it is not a regular file";
        throw FileError(fmt::format("cannot {} {}: {}", action, path.string(), error ? error.message() : kind));
    }
    return true;
}

}  // namespace

DiskFiles::DiskFiles(std::vector<fs::path> allowed_folders) : allowed_folders_(std::move(allowed_folders)) {
    for (fs::path& folder : allowed_folders_) {
        folder = follow_links(folder);
    }
}

fs::path DiskFiles::locate(const fs::path& folder, std::string_view name) const {
    check_name(name);
    fs::path path = folder;
    for (const fs::path& step : as_windows_reads(name)) {
        if (step != ".") {
            path /= match_case(path, step);
        }
    }
    check_allowed(path, name);
    return path.empty() ? "." : path;
}

std::optional<std::string> DiskFiles::read(const fs::path& path) const {
    if (!check_regular(path, "read")) {
        return std::nullopt;
    }
    return read_file(path);
}

void DiskFiles::write(const fs::path& path, std::string_view bytes) {
    check_regular(path, "write");
    AtomicFile file(path, AtomicFile::Manner::quick);
    file.stream() << bytes;
    file.commit();
}

void DiskFiles::check_allowed(const fs::path& path, std::string_view name) const {
    const fs::path real = follow_links(path);
    if (std::none_of(allowed_folders_.begin(), allowed_folders_.end(),
                     [&](const fs::path& folder) { return is_inside(folder, real); })) {
        throw AccessError(fmt::format("{} leads outside the model's folder; to allow that, add --allow-path {}", name,
                                      real.parent_path().string()));
    }
}

}  // namespace simrun
