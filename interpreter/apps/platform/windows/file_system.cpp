#include "apps/platform/file_system.hpp"

#include <fmt/format.h>
#include <io.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "apps/platform/windows/win32.hpp"
#include "source/path.hpp"

namespace simrun::apps {
namespace {

// The descriptor owns the handle.
int descriptor_of(Handle file) {
    check_call(file != nullptr);
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(file.get()), 0);
    if (descriptor < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    std::ignore = file.release();
    return descriptor;
}

// Of a folder, Windows would say only that access is denied.
int open_descriptor(const std::filesystem::path& path, DWORD access, DWORD disposition) {
    if (has_attribute(path, FILE_ATTRIBUTE_DIRECTORY)) {
        throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    }
    return descriptor_of(open_handle(path, access, disposition));
}

HANDLE handle_of(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));  // NOLINT(performance-no-int-to-ptr): it is a handle
}

bool is_on_disk(HANDLE file) {
    return GetFileType(file) == FILE_TYPE_DISK;
}

bool move_pointer(HANDLE file, std::int64_t distance, DWORD origin) {
    return SetFilePointerEx(file, {.QuadPart = distance}, nullptr, origin) != 0;
}

// Some network drives number no file.
bool have_one_number(HANDLE one, HANDLE other) {
    BY_HANDLE_FILE_INFORMATION a{};
    BY_HANDLE_FILE_INFORMATION b{};
    return GetFileInformationByHandle(one, &a) != 0 && GetFileInformationByHandle(other, &b) != 0 &&
           (a.nFileIndexHigh | a.nFileIndexLow) != 0 && a.dwVolumeSerialNumber == b.dwVolumeSerialNumber &&
           a.nFileIndexHigh == b.nFileIndexHigh && a.nFileIndexLow == b.nFileIndexLow;
}

// The standard stream that is already open on this file. Opening it anew would lose what that stream writes.
HANDLE standard_stream_on(const std::filesystem::path& path) {
    const Handle opened = open_handle(path, 0, OPEN_EXISTING);
    for (HANDLE standard : {GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)}) {
        if (opened && is_on_disk(standard) && have_one_number(opened.get(), standard)) {
            return standard;
        }
    }
    return nullptr;
}

}  // namespace

// MinGW's std::filesystem::equivalent() takes two drive letters for two disks.
bool are_one_file(const std::filesystem::path& one, const std::filesystem::path& other) {
    const Handle a = open_handle(one, 0, OPEN_EXISTING);
    const Handle b = is_device(other) ? nullptr : open_handle(other, 0, OPEN_EXISTING);
    return a && b && (have_one_number(a.get(), b.get()) || resolved_path(one) == resolved_path(other));
}

// ---- Reading and writing

OpenFile OpenFile::to_read(const std::filesystem::path& path) {
    return OpenFile(open_descriptor(path, GENERIC_READ, OPEN_EXISTING));
}

// A handle that can only append could not be cut back.
OpenFile OpenFile::to_append(const std::filesystem::path& path) {
    OpenFile file(open_descriptor(path, GENERIC_WRITE, OPEN_ALWAYS));
    check_call(move_pointer(handle_of(file.descriptor_), 0, FILE_END));
    return file;
}

OpenFile OpenFile::to_overwrite(const std::filesystem::path& path) {
    if (HANDLE stream = standard_stream_on(path)) {
        HANDLE copy = nullptr;
        DuplicateHandle(GetCurrentProcess(), stream, GetCurrentProcess(), &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
        return OpenFile(descriptor_of(own(copy)), true);
    }
    // CREATE_ALWAYS would refuse a hidden file.
    OpenFile file(open_descriptor(path, GENERIC_WRITE, OPEN_ALWAYS));
    if (is_on_disk(handle_of(file.descriptor_))) {
        file.cut_to(0);
    }
    return file;
}

OpenFile::OpenFile(int descriptor, bool is_shared) : descriptor_(descriptor), is_shared_(is_shared) {}

OpenFile::OpenFile(OpenFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), is_shared_(other.is_shared_) {}

OpenFile::~OpenFile() {
    if (descriptor_ >= 0) {
        _close(descriptor_);
    }
}

std::size_t OpenFile::read(std::span<char> bytes) const {
    DWORD count = 0;
    check_call(ReadFile(handle_of(descriptor_), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0 ||
               GetLastError() == ERROR_BROKEN_PIPE);
    return count;
}

void OpenFile::write(std::string_view bytes) const {
    constexpr std::size_t most_at_once = std::size_t{1} << 24;
    HANDLE file = handle_of(descriptor_);
    for (std::size_t done = 0; done < bytes.size();) {
        DWORD count = 0;
        const auto size = static_cast<DWORD>(std::min(bytes.size() - done, most_at_once));
        const bool has_failed = WriteFile(file, bytes.data() + done, size, &count, nullptr) == 0;
        done += count;
        if (has_failed) {
            const std::error_code error = windows_error(GetLastError());
            if (!is_shared_ && is_on_disk(file) && move_pointer(file, -static_cast<std::int64_t>(done), FILE_CURRENT)) {
                SetEndOfFile(file);
            }
            throw std::system_error(error);
        }
    }
}

void OpenFile::check_has_space() const {
    if (!is_shared_ && is_on_disk(handle_of(descriptor_))) {
        write("\n");
        cut_to(0);
    }
}

void OpenFile::cut_to(std::uint64_t size) const {
    HANDLE file = handle_of(descriptor_);
    check_call(move_pointer(file, static_cast<std::int64_t>(size), FILE_BEGIN) && SetEndOfFile(file) != 0);
}

void OpenFile::sync() const {
    HANDLE file = handle_of(descriptor_);
    check_call(!is_on_disk(file) || FlushFileBuffers(file) != 0);
}

// A lock on Windows also bars reading, so it is on a byte far beyond the end.
bool OpenFile::try_lock() const {
    constexpr DWORD far_beyond = 0x4000'0000;
    return LockFile(handle_of(descriptor_), 0, far_beyond, 1, 0) != 0 || GetLastError() != ERROR_LOCK_VIOLATION;
}

void OpenFile::close() {
    if (_close(std::exchange(descriptor_, -1)) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
}

// To open a named pipe, only to look at it, would use up its reader's connection.
bool is_device(const std::filesystem::path& path) {
    if (absolute_path(path).native().starts_with(LR"(\\.\)")) {
        return true;
    }
    const Handle file = open_handle(path, 0, OPEN_EXISTING);
    return file && !is_on_disk(file.get());
}

bool is_stream(const std::filesystem::path& path) {
    return is_device(path) || standard_stream_on(path) != nullptr;
}

bool output_takes_writes() {
    return GetFileType(GetStdHandle(STD_OUTPUT_HANDLE)) != FILE_TYPE_UNKNOWN;
}

void survive_oversized_files() {}

bool is_disk_fault(std::error_code error) {
    return error == std::errc::no_space_on_device || error == std::errc::file_too_large || error == std::errc::io_error;
}

// ---- Who may use a file

namespace {

// Empty if there is no such file, or its disk has no ACLs.
std::vector<std::uint64_t> acl_of(const std::filesystem::path& path) {
    DWORD size = 0;
    GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::uint64_t> words((size + 7) / 8);
    if (GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, words.data(), size, &size) == 0) {
        words.clear();
    }
    return words;
}

// An ACL that is all inherited says nothing that the folder above does not.
bool has_own_rules(PSECURITY_DESCRIPTOR security) {
    SECURITY_DESCRIPTOR_CONTROL control = 0;
    DWORD revision = 0;
    BOOL is_present = FALSE;
    BOOL is_default = FALSE;
    ACL* rules = nullptr;
    GetSecurityDescriptorControl(security, &control, &revision);
    GetSecurityDescriptorDacl(security, &is_present, &rules, &is_default);
    void* first = nullptr;  // its own rules come before the inherited ones
    return (control & SE_DACL_PROTECTED) != 0 || (rules != nullptr && GetAce(rules, 0, &first) != 0 &&
                                                  (static_cast<ACE_HEADER*>(first)->AceFlags & INHERITED_ACE) == 0);
}

// Throws if the file exists, and is read-only, forbidden, or open in a program that keeps it to itself.
void check_replaceable(const std::filesystem::path& path) {
    constexpr std::size_t longest_name = 255;
    if (path.filename().native().size() > longest_name) {
        throw std::system_error(std::make_error_code(std::errc::filename_too_long));
    }
    // A colon would name a hidden stream inside another file.
    if (path.filename().native().find(L':') != std::wstring::npos) {
        throw std::system_error(windows_error(ERROR_INVALID_NAME));
    }
    const Handle file = open_handle(path, GENERIC_WRITE | DELETE, OPEN_EXISTING);
    check_call(file || GetLastError() == ERROR_FILE_NOT_FOUND);
}

}  // namespace

// Windows lets anyone pass through a folder, so only each file's own ACL protects it, and the copies have that.
void close_folder_as(const std::filesystem::path& /*file*/, const std::filesystem::path& /*folder*/) {}

// Only the ending of its name makes a file a program.
bool is_marked_executable(const std::filesystem::path& /*path*/) {
    return false;
}

// ---- Replacing a file

namespace {

// While this is set, the file vanishes when it is closed, even by a kill. A network drive may then refuse writes.
void set_vanishing(HANDLE file, bool vanishes) {
    FILE_REMOTE_PROTOCOL_INFO remote{};
    FILE_DISPOSITION_INFO disposition{static_cast<BOOLEAN>(vanishes)};
    if (GetFileInformationByHandleEx(file, FileRemoteProtocolInfo, &remote, sizeof remote) == 0) {
        SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
    }
}

// As "results (2).csv", or with the first higher number that is free. The cause is the error to report.
[[noreturn]] void save_aside(const std::filesystem::path& draft, const std::filesystem::path& target, DWORD cause) {
    constexpr int most_copies = 1000;
    for (int number = 2; number < most_copies; ++number) {
        const std::string name = fmt::format("{} ({}){}", target.stem().string(), number, target.extension().string());
        const std::filesystem::path copy = target.parent_path() / path_of(name);
        if (MoveFileExW(draft.c_str(), copy.c_str(), 0) != 0) {
            throw SavedAside(windows_error(ERROR_SHARING_VIOLATION), copy);
        }
    }
    throw std::system_error(windows_error(cause));
}

// A virus scanner or the search index holds a file for a moment after it has been written. Excel holds it for good.
void rename_over(const std::filesystem::path& draft, const std::filesystem::path& target) {
    constexpr int attempts = 40;
    constexpr DWORD milliseconds_between = 50;
    for (int attempt = 1; MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++attempt) {
        const DWORD cause = GetLastError();
        check_call(cause == ERROR_SHARING_VIOLATION || cause == ERROR_ACCESS_DENIED);
        if (attempt == attempts) {
            save_aside(draft, target, cause);
        }
        Sleep(milliseconds_between);
    }
}

}  // namespace

// Calls `make` with one name after another, until it finds one that is free. A draft that is to vanish denies access.
template <class Make>
auto FileReplacement::name_draft(Make make) {
    for (int attempt = 0;; ++attempt) {
        const std::string name =
            fmt::format(".simrun-{}-{}-{}.tmp", GetCurrentProcessId(), GetCurrentThreadId(), attempt);
        std::filesystem::path path = target_.parent_path() / path_of(name);
        if (Handle file = make(path.c_str())) {
            draft_name_ = std::move(path);
            return file;
        }
        constexpr int most_drafts = 100;
        check_call(attempt < most_drafts && GetLastError() != ERROR_PATH_NOT_FOUND);
    }
}

FileReplacement::FileReplacement(std::filesystem::path target, const std::filesystem::path& like)
    : target_(std::move(target)),
      like_(GetFileAttributesW(like.c_str()) != INVALID_FILE_ATTRIBUTES ? like : target_),
      draft_(open_draft()) {}

FileReplacement::~FileReplacement() {
    if (draft_.descriptor_ >= 0) {
        _close(std::exchange(draft_.descriptor_, -1));
    }
    if (!draft_name_.empty()) {
        DeleteFileW(draft_name_.c_str());
    }
}

// The draft has the old file's ACL from the start.
int FileReplacement::open_draft() {
    check_replaceable(target_);
    std::vector<std::uint64_t> acl = acl_of(like_);
    SECURITY_ATTRIBUTES security{sizeof security, !acl.empty() && has_own_rules(acl.data()) ? acl.data() : nullptr,
                                 FALSE};
    Handle file = name_draft([&](const wchar_t* name) {
        return own(CreateFileW(name, GENERIC_WRITE | DELETE, 0, &security, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
    });
    set_vanishing(file.get(), true);
    return descriptor_of(std::move(file));
}

void FileReplacement::put_in_place() {
    set_vanishing(handle_of(draft_.descriptor_), false);
    draft_.close();
    rename_over(draft_name_, target_);
    draft_name_.clear();
}

}  // namespace simrun::apps
