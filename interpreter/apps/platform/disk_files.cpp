#include "apps/platform/disk_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <system_error>
#include <utility>

#include "apps/platform/file_io.hpp"
#include "apps/platform/file_kinds.hpp"
#include "apps/platform/file_system.hpp"
#include "apps/platform/terminal.hpp"
#include "source/path.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

namespace fs = std::filesystem;

void check_name(std::string_view name) {
    if (name.empty()) {
        throw FileError("the file name is empty");
    }
    if (name.find('\0') != std::string_view::npos) {
        throw FileError("the file name holds a NUL character");
    }
    if (const std::optional<std::string> fault = fault_in_name(name)) {
        throw AccessError(fmt::format("{} {}", name, *fault));
    }
}

// As on Windows, a .. cancels the step before it whatever that is. This also keeps a link from hiding behind a
// missing folder, as in missing/../link, where follow_links() would not see it.
fs::path as_windows_reads(std::string_view name) {
    std::string path(name);
    std::replace(path.begin(), path.end(), '\\', '/');
    return path_of(path).lexically_normal();
}

// The entry of `folder` that is `name` in some letter case, or else `name` itself.
// An exact match wins, and then the first by name, since the order of a listing varies.
fs::path match_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(fs::symlink_status(folder / name, error))) {
        return name;
    }
    const std::string wanted = to_upper(name.string());
    std::optional<fs::path> match;
    for (fs::directory_iterator entry(folder / path_of("."), error), end; entry != end; entry.increment(error)) {
        const fs::path candidate = entry->path().filename();
        if (to_upper(candidate.string()) == wanted && (!match || candidate < *match)) {
            match = candidate;
        }
    }
    return match.value_or(name);
}

bool is_inside(const fs::path& folder, const fs::path& path) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

bool is_hidden(const fs::path& path) {
    const std::string name = path.filename().string();
    return !name.empty() && name != "." && name != ".." && (name.starts_with('.') || is_marked_hidden(path));
}

// The folder itself may lie anywhere.
bool is_hidden_below(const fs::path& folder, fs::path path) {
    const auto first_below = std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).second;
    for (auto steps = std::distance(first_below, path.end()); steps > 0; --steps, path = path.parent_path()) {
        if (is_hidden(path)) {
            return true;
        }
    }
    return false;
}

[[noreturn]] void refuse_access(std::string_view reason, const fs::path& real) {
    throw AccessError(
        fmt::format("{}; to allow that, add --allow-path {}", reason, quoted_for_shell(real.parent_path().string())));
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

DiskFiles::DiskFiles(std::vector<fs::path> folders)
    : named_folder_(absolute_path(folders.front())), own_folder_(follow_links(folders.front())) {
    std::transform(folders.begin() + 1, folders.end(), std::back_inserter(allowed_folders_), follow_links);
}

fs::path DiskFiles::locate(const fs::path& folder, std::string_view name) const {
    check_name(name);
    fs::path path = folder;
    for (const fs::path& step : as_windows_reads(name)) {
        if (step.string() != ".") {
            path /= match_case(path, step);
        }
    }
    check_place(path, name);
    return path.empty() ? path_of(".") : path;
}

std::optional<std::string> DiskFiles::read(const fs::path& path) const {
    if (!check_regular(path, "read")) {
        return std::nullopt;
    }
    return read_file(path);
}

void DiskFiles::write(const fs::path& path, std::string_view bytes) {
    check_kind(path, bytes, false);
    AtomicFile file(path, AtomicFile::Manner::quick);
    file.stream() << bytes;
    file.commit();
    const std::scoped_lock lock(written_mutex_);
    written_.insert(follow_links(path));
}

void DiskFiles::check_writable(const fs::path& path) const {
    check_kind(path, {}, false);
    const AtomicFile trial(path, AtomicFile::Manner::quick);
}

void DiskFiles::write_copy(const fs::path& copy, const fs::path& original, std::string_view bytes) {
    check_kind(copy, bytes, true);
    try {
        fs::create_directory(copy.parent_path());
        close_folder_as(original, copy.parent_path());
    } catch (const std::system_error& error) {
        throw FileError(
            fmt::format("cannot make the folder {}: {}", copy.parent_path().string(), error.code().message()));
    }
    AtomicFile file(copy, AtomicFile::Manner::quick, original);
    file.stream() << bytes;
    file.commit();
    // The copy of a read-only file may have to be saved again.
    std::error_code not_the_owner;
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add, not_the_owner);
}

void DiskFiles::check_copy_writable(const fs::path& copy) const {
    check_kind(copy, {}, true);
    std::error_code missing;
    if (const fs::path folder = copy.parent_path(); !fs::exists(folder, missing)) {
        try {
            const AtomicFile trial(folder, AtomicFile::Manner::quick);
            return;
        } catch (const FileError&) {
            // Another replication may have made the folder just now.
            if (!fs::exists(folder, missing)) {
                throw;
            }
        }
    }
    const AtomicFile trial(copy, AtomicFile::Manner::quick);
}

bool DiskFiles::has_written(const fs::path& real) const {
    const std::scoped_lock lock(written_mutex_);
    return written_.contains(real);
}

std::vector<std::string> DiskFiles::names_beside(const fs::path& path) const {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(path.parent_path() / path_of("."), error), end; entry != end;
         entry.increment(error)) {
        if (entry->is_regular_file(error) && !is_hidden(entry->path())) {
            names.push_back(entry->path().filename().string());
        }
    }
    return names;
}

fs::path DiskFiles::real_path(const fs::path& path) const {
    return follow_links(path);
}

bool DiskFiles::is_link(const fs::path& path) const {
    return is_a_link(path);
}

bool DiskFiles::is_allowed(const fs::path& real) const {
    return std::ranges::any_of(allowed_folders_, [&](const fs::path& folder) { return is_inside(folder, real); });
}

void DiskFiles::check_place(const fs::path& path, std::string_view name) const {
    const fs::path real = follow_links(path);
    if (is_allowed(real)) {
        return;
    }
    if (!is_inside(own_folder_, real)) {
        refuse_access(fmt::format("{} leads outside the model's folder", name), real);
    }
    // A link may be hidden, and so may what it leads to.
    const fs::path named = absolute_path(path);
    if (is_hidden_below(own_folder_, real) ||
        is_hidden_below(is_inside(own_folder_, named) ? own_folder_ : named_folder_, named)) {
        refuse_access(fmt::format("{} leads to a hidden file or folder", name), real);
    }
}

void DiskFiles::check_kind(const fs::path& path, std::string_view bytes, bool is_copy) const {
    const bool exists = check_regular(path, "write");
    const fs::path real = follow_links(path);
    if (is_allowed(real)) {
        return;
    }
    const auto check = [&](std::optional<std::string_view> kind, std::string_view verb) {
        if (kind) {
            refuse_access(fmt::format("{} {} {}, which a model may not write", path.string(), verb, *kind), real);
        }
    };
    check(guarded_kind_of_name(path), "has the name of");
    check(guarded_kind_of_name(real), "leads to");
    if (exists && !has_written(real)) {
        const std::string old = read_file(path);
        check(guarded_kind_of_bytes(old), "is");
        // An experiment may make a file of commands. One that is there already may be what runs another model.
        if (!is_copy && is_command_file(old)) {
            check("a file of commands", "is");
        }
        if (!is_plain_data(real, old) && is_marked_executable(real)) {
            check("an executable file", "is marked as");
        }
    }
    check(guarded_kind_of_bytes(bytes), "would be");
}

// ---- The files of a run

namespace {

// By any link or spelling, and whether it exists or not. A device such as /dev/null has no contents to lose.
// New names that differ only in letter case are the same on Windows, on a Mac and on a memory stick.
bool is_same_file(const fs::path& one, const fs::path& other) {
    if (is_device(one)) {
        return false;
    }
    std::error_code unknown;
    if (fs::exists(one, unknown)) {
        return fs::is_regular_file(one, unknown) && are_one_file(one, other);
    }
    try {
        return !fs::exists(other, unknown) &&
               to_upper(resolved_path(one).string()) == to_upper(resolved_path(other).string());
    } catch (const std::system_error&) {
        return false;
    }
}

}  // namespace

FileGuard::FileGuard(std::vector<fs::path> folders, std::vector<Use> inputs, std::vector<Use> outputs)
    : DiskFiles(std::move(folders)), inputs_(std::move(inputs)) {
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
    if (std::error_code unknown; is_a_link(output.path) && !fs::exists(output.path, unknown)) {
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
    std::optional<std::string> bytes = DiskFiles::read(path);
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
    DiskFiles::check_writable(path);
}

void FileGuard::check_copy_writable(const fs::path& copy) const {
    check_unused(copy);
    DiskFiles::check_copy_writable(copy);
}

void FileGuard::write_copy(const fs::path& copy, const fs::path& original, std::string_view bytes) {
    check_unused(copy);
    DiskFiles::write_copy(copy, original, bytes);
}

void FileGuard::write(const fs::path& path, std::string_view bytes) {
    check_unused(path);
    try {
        DiskFiles::write(path, bytes);
    } catch (const DiskError&) {
        has_lost_data_ = true;
        throw;
    }
}

}  // namespace simrun::apps
