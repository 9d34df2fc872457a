#include "apps/platform/windows/win32.hpp"

namespace simrun::apps {
namespace {

class WindowsErrors final : public std::error_category {
public:
    [[nodiscard]] const char* name() const noexcept override { return "windows"; }

    // Excel, above all, keeps its files to itself.
    [[nodiscard]] std::string message(int number) const override {
        if (number == ERROR_SHARING_VIOLATION || number == ERROR_LOCK_VIOLATION) {
            return "another program has it open; close it there";
        }
        return std::system_category().message(number);
    }
};

}  // namespace

std::error_code windows_error(DWORD number) {
    static const WindowsErrors category;
    switch (number) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return std::make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED:
        return std::make_error_code(std::errc::permission_denied);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return std::make_error_code(std::errc::no_space_on_device);
    case ERROR_FILE_TOO_LARGE:
        return std::make_error_code(std::errc::file_too_large);
    case ERROR_CRC:
    case ERROR_WRITE_FAULT:
    case ERROR_IO_DEVICE:
    case ERROR_GEN_FAILURE:
        return std::make_error_code(std::errc::io_error);
    default:
        return {static_cast<int>(number), category};
    }
}

}  // namespace simrun::apps
