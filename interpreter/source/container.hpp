// Finding the RTF document in a file. GPSS World saves models and reports alike: its settings, then the RTF.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "namespaces.hpp"

namespace simrun::source {

// The offset of the document in a GPSS World container or a bare RTF file, or nothing for any other kind of file.
// Throws FileError for a container that is too damaged to trust.
std::optional<std::size_t> find_rtf(std::string_view bytes);

}  // namespace simrun::source
