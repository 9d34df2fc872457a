#include "analysis/checks/checks.hpp"

#include <algorithm>
#include <tuple>

#include "analysis/checks/rules.hpp"

namespace simrun::analysis {
namespace {

// Translation warns of the surest slips itself.
bool is_told_already(const Translation& translation, const Diagnostic& finding) {
    return std::ranges::any_of(translation.diagnostics, [&](const Diagnostic& told) {
        return told.span && finding.span && told.span->file == finding.span->file &&
               told.span->end == finding.span->end && told.help == finding.help;
    });
}

}  // namespace

Diagnostics check_model(const Translation& translation) {
    const Outline outline(translation);
    Findings findings;
    check_stars(outline, findings);
    // The other rules argue from what a model lacks, so they need to understand all of it.
    if (outline.is_complete()) {
        check_names(outline, findings);
        check_pairs(outline, findings);
        check_routes(outline, findings);
        check_loads(outline, findings);
    }
    Diagnostics found = findings.take();
    std::erase_if(found, [&](const Diagnostic& finding) { return is_told_already(translation, finding); });
    const auto position = [](const Diagnostic& each) {
        const Span span = each.span.value_or(Span{});
        return std::tuple(span.file, span.begin);
    };
    std::stable_sort(found.begin(), found.end(),
                     [&](const Diagnostic& a, const Diagnostic& b) { return position(a) < position(b); });
    if (!outline.is_complete()) {
        found.push_back({Severity::note, std::nullopt,
                         "paths, loads and spellings are not checked in a model with nets, events or components"});
    }
    return found;
}

}  // namespace simrun::analysis
