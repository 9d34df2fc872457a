// Runs a model and keeps, as plain data, all that the program would have printed.
#pragma once

#include <filesystem>
#include <optional>
#include <simrun/simrun.hpp>
#include <string_view>

#include "session/session.hpp"

namespace simrun::apps {

// The model is `bytes`, or else what the file holds.
Results run_and_collect(const Language& language, const std::filesystem::path& file,
                        std::optional<std::string_view> bytes, const RunOptions& options);

}  // namespace simrun::apps
