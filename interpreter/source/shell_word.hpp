// Words of a command that a message offers, for the user to paste.
#pragma once

#include <string>

#include "namespaces.hpp"

namespace simrun::source {

std::string quoted_for_shell(const std::string& argument);

}  // namespace simrun::source
