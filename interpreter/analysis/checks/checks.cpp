#include "analysis/checks/checks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include "analysis/checks/rules.hpp"

namespace simrun::analysis {

std::string Inspection::key_of(const Specifier& entity) {
    if (entity.name() != no_name && !model.outline.definitions.has_value(entity.name())) {
        return model.vocabulary.symbols.text(entity.name());
    }
    const std::optional<double> number = constant_of(means.of(entity.operand()));
    return number ? fmt::format("{}", std::trunc(*number)) : "";
}

void Inspection::warn(Code code, Span span, std::string message, std::string help, std::vector<Note> notes,
                      std::optional<Fix> fix) {
    if (findings_.size() < max_findings && found_.emplace(origin_of(span), message).second) {
        findings_.push_back(
            with_fix(make_warning(code, span, std::move(message), std::move(help), std::move(notes)), std::move(fix)));
    }
}

Diagnostics check_model(const Model& model, const Diagnostics& told) {
    Inspection inspection(model);
    check_spelling(inspection);
    check_pairs(inspection);
    check_routes(inspection);
    check_loads(inspection);

    Diagnostics found = inspection.take_findings();
    std::erase_if(found, [&](const Diagnostic& finding) {
        return finding.code == Code::suspicious_spelling && std::ranges::any_of(told, [&](const Diagnostic& each) {
                   return each.span && finding.span && each.span->file == finding.span->file &&
                          each.span->end == finding.span->end;
               });
    });
    std::ranges::stable_sort(found, {}, [](const Diagnostic& each) {
        const Span span = each.span.value_or(Span{});
        return std::pair(span.file, span.begin);
    });
    return found;
}

}  // namespace simrun::analysis
