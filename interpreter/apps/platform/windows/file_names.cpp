// The names of files on Windows. MinGW's std::filesystem knows nothing of links or of \\host\share, so it is not asked.
#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <vector>

#include "apps/platform/file_system.hpp"
#include "apps/platform/windows/win32.hpp"
#include "source/text.hpp"

namespace simrun::apps {
namespace {

bool is_slash(char byte) {
    return byte == '\\' || byte == '/';
}

// In any folder, and with any ending. Windows also takes ¹, ² and ³ for digits.
bool is_device_name(std::string_view step) {
    std::string stem = to_upper(step.substr(0, step.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    const auto is_among = [](std::string_view word, std::initializer_list<std::string_view> words) {
        return std::ranges::find(words, word) != words.end();
    };
    if (stem.starts_with("COM") || stem.starts_with("LPT")) {
        return is_among(std::string_view(stem).substr(3),
                        {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "¹", "²", "³"});
    }
    return is_among(stem, {"CON", "CONIN$", "CONOUT$", "PRN", "AUX", "NUL"});
}

std::optional<std::string> fault_in_step(const std::string& step) {
    if (is_device_name(step)) {
        return "is the name of a device on Windows; choose another name";
    }
    // A colon would name a hidden stream inside another file.
    if (step.find_first_of("<>:\"|?*") != std::string::npos) {
        return "has one of < > : \" | ? *, which Windows does not allow in a name";
    }
    // Windows drops points and spaces from the end of a name, so this could become .. after it has been checked.
    if (step.find_first_not_of(". ") == std::string::npos && !step.empty() && step != "." && step != "..") {
        return "has a part that is only points and spaces, which Windows does not allow";
    }
    return std::nullopt;
}

// With links, junctions, short names such as MODEL~1.GPS and letter case all resolved. Empty if it cannot be opened.
std::wstring final_name(const std::filesystem::path& path) {
    const Handle file = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    if (!file) {
        return {};
    }
    std::wstring name =
        text_from([&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file.get(), text, size, 0); });
    constexpr std::wstring_view network = LR"(\\?\UNC\)";
    constexpr std::wstring_view local = LR"(\\?\)";
    if (name.starts_with(network)) {
        return name.replace(0, network.size(), LR"(\\)");
    }
    return name.starts_with(local) ? name.substr(local.size()) : name;
}

}  // namespace

std::optional<std::string> fault_in_name(std::string_view name) {
    // Merely to look at such a path would send the user's credentials to that computer.
    if (name.size() >= 2 && is_slash(name[0]) && is_slash(name[1])) {
        return "is a path to another computer or a device; put the file beside the model and give its name alone";
    }
    if (name.size() >= 2 && name[1] == ':' && is_letter(static_cast<unsigned char>(name[0]))) {
        if (name.size() == 2 || !is_slash(name[2])) {
            return "has a drive but no folder; put the file beside the model and give its name alone";
        }
        name.remove_prefix(2);
    }
    std::vector<std::string> steps;
    boost::split(steps, name, is_slash);
    for (const std::string& step : steps) {
        if (std::optional<std::string> fault = fault_in_step(step)) {
            return fault;
        }
    }
    return std::nullopt;
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    const wchar_t* const name = path.empty() ? L"." : path.c_str();
    const std::filesystem::path full =
        text_from([&](wchar_t* text, DWORD size) { return GetFullPathNameW(name, size, text, nullptr); });
    return full.has_filename() ? full : full.parent_path();
}

std::filesystem::path resolved_path(const std::filesystem::path& path) {
    const std::filesystem::path full = absolute_path(path);
    check_call(!full.empty());
    if (std::wstring name = final_name(full); !name.empty()) {
        return absolute_path(name);
    }
    const bool is_root = !full.parent_path().has_relative_path() && !full.has_root_name();
    return is_root || !full.has_relative_path() ? full : resolved_path(full.parent_path()) / full.filename();
}

// A file that OneDrive keeps is a reparse point too, but not one that stands for another name.
bool is_a_link(const std::filesystem::path& path) {
    WIN32_FIND_DATAW found{};
    if (!has_attribute(path, FILE_ATTRIBUTE_REPARSE_POINT)) {
        return false;
    }
    FindClose(FindFirstFileW(path.c_str(), &found));
    return IsReparseTagNameSurrogate(found.dwReserved0) != 0;
}

bool is_marked_hidden(const std::filesystem::path& path) {
    return has_attribute(path, FILE_ATTRIBUTE_HIDDEN);
}

}  // namespace simrun::apps
