// What the files for Windows share. No other file may include this.
#pragma once

#include <windows.h>

#include <boost/nowide/convert.hpp>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "namespaces.hpp"

namespace simrun::apps {

using boost::nowide::narrow;
using boost::nowide::widen;

// It ends the input of a console.
inline constexpr wchar_t control_z = 0x1A;

struct CloseWindowsHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseWindowsHandle>;

// Windows has two values for no handle.
inline Handle own(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

// It keeps no other program from the file.
inline Handle open_handle(const std::filesystem::path& path, DWORD access, DWORD disposition,
                          DWORD flags = FILE_ATTRIBUTE_NORMAL) {
    constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    return own(CreateFileW(path.c_str(), access, share_all, nullptr, disposition, flags, nullptr));
}

// False if there is no such file.
inline bool has_attribute(const std::filesystem::path& path, DWORD attribute) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & attribute) != 0;
}

// Its message is the same as on other systems, where they have such an error.
std::error_code windows_error(DWORD number);

// For a call that returns false when it fails.
inline void check_call(bool has_succeeded) {
    if (!has_succeeded) {
        throw std::system_error(windows_error(GetLastError()));
    }
}

// For a call that fills a buffer and returns the length, or else the size that it needs. Empty if it fails.
template <class Call>
std::wstring text_from(Call call) {
    std::wstring text(MAX_PATH, L'\0');
    for (;;) {
        const DWORD length = call(text.data(), static_cast<DWORD>(text.size()));
        const bool has_fitted = length < text.size();
        text.resize(has_fitted ? length : length + 1);
        if (has_fitted) {
            return text;
        }
    }
}

inline std::wstring environment_variable(const wchar_t* name) {
    return text_from([&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(name, text, size); });
}

}  // namespace simrun::apps
