#include "apps/platform/process.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "apps/platform/windows/win32.hpp"

namespace simrun::apps {

int usable_cores() {
    DWORD_PTR own_cores = 0;
    DWORD_PTR all_cores = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own_cores, &all_cores);
    return std::max(std::popcount(own_cores), 1);
}

std::chrono::duration<double> processor_time() {
    FILETIME created{};
    FILETIME ended{};
    FILETIME kernel{};
    FILETIME user{};
    GetProcessTimes(GetCurrentProcess(), &created, &ended, &kernel, &user);
    using Ticks = std::chrono::duration<std::uint64_t, std::ratio<1, 10'000'000>>;
    return Ticks(std::bit_cast<std::uint64_t>(kernel) + std::bit_cast<std::uint64_t>(user));
}

// ---- Other programs

namespace {

// With files in place of pipes, neither side can wait for the other.
Handle temporary_file(std::string_view text) {
    const std::wstring folder = text_from([](wchar_t* name, DWORD size) { return GetTempPathW(size, name); });
    std::array<wchar_t, MAX_PATH> name{};
    check_call(GetTempFileNameW(folder.c_str(), L"sim", 0, name.data()) != 0);
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    Handle file = own(CreateFileW(name.data(), GENERIC_READ | GENERIC_WRITE, 0, &inherited, OPEN_EXISTING,
                                  FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    DWORD count = 0;
    check_call(file && WriteFile(file.get(), text.data(), static_cast<DWORD>(text.size()), &count, nullptr) != 0);
    SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
    return file;
}

std::string contents_of(HANDLE file) {
    std::string text(GetFileSize(file, nullptr), '\0');
    DWORD count = 0;
    SetFilePointer(file, 0, nullptr, FILE_BEGIN);
    check_call(ReadFile(file, text.data(), static_cast<DWORD>(text.size()), &count, nullptr) != 0);
    text.resize(count);
    std::erase(text, '\r');
    return text;
}

// Windows itself would look in the current folder first, where a model may have come with a program of that name.
// Graphviz's installer leaves the PATH alone unless it is told otherwise.
std::wstring find_program(const std::wstring& name) {
    const std::wstring folders =
        environment_variable(L"PATH") + L';' + environment_variable(L"ProgramFiles") + LR"(\Graphviz\bin)";
    for (std::size_t start = 0, end = 0; start < folders.size(); start = end + 1) {
        end = std::min(folders.find(L';', start), folders.size());
        std::wstring path = folders.substr(start, end - start) + L'\\' + name + L".exe";
        std::erase(path, L'"');
        const bool is_absolute = path[1] == L':' || path.starts_with(LR"(\\)");
        if (is_absolute && GetFileAttributesW(path.c_str()) != INVALID_FILE_ATTRIBUTES) {
            return path;
        }
    }
    return {};
}

// Its processes end when it is closed, even if that is because this program is killed.
Handle job_of(HANDLE process) {
    Handle job = own(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job.get(), process);
    return job;
}

}  // namespace

ChildResult run_child(std::vector<std::string> words, std::string_view input, std::chrono::seconds time_limit) {
    const std::wstring program = find_program(widen(words.front()));
    std::wstring command = L'"' + program + L'"';
    std::for_each(words.begin() + 1, words.end(), [&](const std::string& word) { command += L' ' + widen(word); });
    const Handle given = temporary_file(input);
    const Handle printed = temporary_file("");
    const Handle dropped = temporary_file("");
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = given.get();
    start.hStdOutput = printed.get();
    start.hStdError = dropped.get();
    PROCESS_INFORMATION child{};
    if (program.empty() || CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                                          &start, &child) == 0) {
        return {ChildResult::Ending::not_started};
    }
    const Handle process = own(child.hProcess);
    const Handle thread = own(child.hThread);
    const Handle job = job_of(process.get());
    const auto wait = static_cast<DWORD>(std::chrono::milliseconds(time_limit).count());
    if (WaitForSingleObject(process.get(), wait) != WAIT_OBJECT_0) {
        TerminateProcess(process.get(), 1);
        return {ChildResult::Ending::too_slow};
    }
    DWORD status = 1;
    GetExitCodeProcess(process.get(), &status);
    return {status == 0 ? ChildResult::Ending::succeeded : ChildResult::Ending::failed, contents_of(printed.get())};
}

}  // namespace simrun::apps
