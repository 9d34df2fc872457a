// A file that is read in the wrong encoding has an error in nearly every line, and all have the one cause.
#pragma once

#include <string>

#include "source/diagnostic.hpp"
#include "source/files.hpp"
#include "source/source_map.hpp"

namespace simrun::compiler {

// If that is the case, leaves a single message. `encoding` is what the user gave, if anything.
void recognise_wrong_encoding(const SourceMap& sources, const std::string& encoding, const Encodings& encodings,
                              Diagnostics& diagnostics);

}  // namespace simrun::compiler
