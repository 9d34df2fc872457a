// Where a session's results and messages go, in the order in which they arise.
#pragma once

#include <set>
#include <string_view>

#include "session/result.hpp"
#include "source/diagnostic.hpp"

namespace simrun::session {

class Output {
public:
    virtual ~Output() = default;

    // A line that the model prints, as with SHOW.
    virtual void print(std::string_view line) = 0;
    virtual void report(const Result& result) = 0;
    virtual void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) = 0;

    // The parts of a report that are wanted.
    [[nodiscard]] virtual const std::set<Section>& sections() const = 0;
};

}  // namespace simrun::session
