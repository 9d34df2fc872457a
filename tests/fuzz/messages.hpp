// What must be true of every message about a model.
#pragma once

#include <string>

#include "fuzz/target.hpp"
#include "source/diagnostic.hpp"
#include "source/source_map.hpp"
#include "source/text.hpp"

namespace simrun::fuzz {

using namespace source;

inline void check_message(const Diagnostic& diagnostic, const SourceMap& sources) {
    require(!diagnostic.message.empty(), "a message says something");
    if (const auto span = diagnostic.span) {
        require(span->begin <= span->end && span->end <= sources.text(span->file).size(),
                "a message points into its file");
    }
    const std::string text = render(diagnostic, sources);
    require(as_valid_utf8(text) == text, "a message is UTF-8");
    require(text.find('\x1B') == std::string::npos, "a message cannot control the terminal");
}

}  // namespace simrun::fuzz
