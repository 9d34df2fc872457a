// What the files for Windows share. No other file may include this.
#pragma once

#include <windows.h>

#include <boost/nowide/convert.hpp>
#include <memory>
#include <string>
#include <system_error>

#include "namespaces.hpp"

namespace simrun::apps {

using boost::nowide::narrow;
using boost::nowide::widen;

struct CloseWindowsHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseWindowsHandle>;

// Windows has two values for no handle.
inline Handle own(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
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
