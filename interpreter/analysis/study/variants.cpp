#include "analysis/study/variants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <string>

#include "analysis/study/messages.hpp"
#include "analysis/study/study_error.hpp"

namespace simrun::analysis {
namespace {

// Variants beyond this much memory are made anew for each replication.
constexpr std::size_t max_kept_kilobytes = 250'000;

// A rough figure: a name or a block takes about one.
std::size_t kilobytes_of(const Program& model) {
    constexpr std::size_t of_any_model = 50;
    return of_any_model + model.vocabulary.symbols.names().size() + model.blocks.size() +
           model.vocabulary.sources.text(FileId{0}).size() / 1000;
}

// A smaller array may have lost the member that an override is for.
void check_overrides(const Program& model, const Overrides& overrides, const std::string& scenario) {
    for (const auto& entry : overrides) {
        if (std::ranges::none_of(model.settable, [&](const std::string& key) { return covers(entry.first, key); })) {
            throw StudyError(fmt::format("with {}, the model has no {} to set", scenario, entry.first));
        }
    }
}

std::shared_ptr<const Variant> make_variant(const Program& model, const Plan& plan, std::size_t scenario) {
    const std::string name = plan.grid.describe(scenario);
    const Overrides overrides = plan.overrides_of(scenario);
    Messages messages;
    auto variant = std::make_shared<Variant>(Variant{reload(model, overrides, messages), plan.measures});
    if (const Diagnostics& found = variant->model.diagnostics; has_errors(found)) {
        throw StudyError(
            fmt::format("with {}, the model has an error\n{}", name, boost::trim_right_copy(messages.text)),
            has_limit(found) ? StudyError::Cause::limit : StudyError::Cause::mistake);
    }
    check_overrides(variant->model, overrides, name);
    for (Measure& measure : variant->measures) {
        measure.probe = probe(variant->model, variant->model.vocabulary, "measure", measure.text, messages);
        if (!measure.probe.is_given()) {
            throw StudyError(
                fmt::format("with {}, {} cannot be measured: {}", name, measure.text, messages.first_error));
        }
    }
    return variant;
}

}  // namespace

std::shared_ptr<const Variant> variant_for(const Program& model, const Plan& plan, std::size_t scenario) {
    if (scenario < plan.variants.size()) {
        return plan.variants[scenario];
    }
    const bool runs_on_model = plan.variants.empty() && is_built_for(model, plan.overrides_of(scenario));
    return runs_on_model ? nullptr : make_variant(model, plan, scenario);
}

void plan_variants(const Program& model, Plan& plan) {
    const auto is_structural = [&](const Factor& factor) {
        return std::ranges::any_of(model.structural, [&](const std::string& key) { return covers(factor.key, key); });
    };
    if (std::ranges::none_of(plan.grid.factors(), is_structural) && is_built_for(model, plan.settings.overrides)) {
        return;
    }
    std::shared_ptr<const Variant> last;
    std::size_t kilobytes = 0;
    for (std::size_t scenario = 0; scenario < plan.grid.size(); ++scenario) {
        if (plan.settings.interrupt != nullptr && *plan.settings.interrupt) {
            throw StudyInterrupted();
        }
        if (last == nullptr || !is_built_for(last->model, plan.overrides_of(scenario))) {
            last = make_variant(model, plan, scenario);
            kilobytes += kilobytes_of(last->model);
        }
        if (scenario == 0 || kilobytes <= max_kept_kilobytes) {
            plan.variants.push_back(last);
        }
    }
}

}  // namespace simrun::analysis
