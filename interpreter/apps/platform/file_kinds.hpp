// The kinds of file that a model may not make or change without permission: models, reports and programs.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::apps {

inline constexpr std::string_view a_model = "a model";
inline constexpr std::string_view a_report = "a report";
inline constexpr std::string_view a_program = "a program";

// Each gives a phrase such as those, or nothing for a file of plain data.
std::optional<std::string_view> guarded_kind_of_name(const std::filesystem::path& path);
std::optional<std::string_view> guarded_kind_of_bytes(std::string_view bytes);

// Whether it runs a model that is written elsewhere, as with INCLUDE, or RMULT and START.
bool is_command_file(std::string_view bytes);

// Whether it is named as data and holds nothing like a script, so that a mark of executable is only an accident: each
// file that has been on a Windows drive or a memory stick has one.
bool is_plain_data(const std::filesystem::path& path, std::string_view bytes);

}  // namespace simrun::apps
