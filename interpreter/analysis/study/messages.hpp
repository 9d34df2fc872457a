// Collects the messages of a translation that a study makes for itself.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "session/session.hpp"

namespace simrun::analysis {

struct Messages final : Output {
    void print(std::string_view /*line*/) override {}
    void report(const Result& /*result*/) override {}
    void diagnose(const Diagnostic& diagnostic, const SourceMap& sources) override {
        text += render(diagnostic, sources);
        if (first_error.empty() && diagnostic.severity >= Severity::error) {
            first_error = diagnostic.message + (diagnostic.help.empty() ? "" : "; " + diagnostic.help);
        }
    }
    [[nodiscard]] const std::set<Section>& sections() const override { return no_sections; }

    std::string text;
    std::string first_error;
    std::set<Section> no_sections;
};

}  // namespace simrun::analysis
