// Values that are given from outside the model, in place of those of its definitions and of its instances' arguments.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::compiler {

// By the keys of Model::settable. An index that is left out stands for all: PART.LIMIT covers PART[3].LIMIT.
using Overrides = std::map<std::string, double>;

bool covers(std::string_view pattern, std::string_view key);
std::string without_indices(std::string_view key);

// If several cover the key, that with the most indices counts.
std::optional<double> override_for(const Overrides& overrides, const std::string& key);

}  // namespace simrun::compiler
