// Who may do what with a file.
#pragma once

#include <filesystem>

#include "namespaces.hpp"

namespace simrun::source {

// Throws std::system_error if the file exists, and the user may not write it or could not rename another over it.
void check_replaceable(const std::filesystem::path& path);

// Gives an open file the owner, group, mode and ACL of the file at `old`, if there is one.
// Where the system refuses some of that, fewer people get access, and never more.
void copy_access(const std::filesystem::path& old, int descriptor);

// Closes a folder to all who may not read the file, if there is one. Throws std::system_error.
void close_folder_as(const std::filesystem::path& file, const std::filesystem::path& folder);

// False on a file system that marks every file so, as a memory stick or a Windows drive does.
bool is_marked_executable(const std::filesystem::path& path);

}  // namespace simrun::source
