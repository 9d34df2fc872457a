#include "apps/web/module/study_json.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "output/data/records.hpp"
#include "output/text/study_text.hpp"

namespace simrun::apps {
namespace {

// A large sweep of every statistic has millions. The page gets the first measures, and the downloads have all.
constexpr std::size_t most_estimates_shown = 50'000;

Json estimates_json(std::span<const Estimate> estimates, std::size_t most, int decimals) {
    Json rows = Json::array();
    for (const Estimate& estimate : estimates.first(std::min(most, estimates.size()))) {
        const auto [mean, deviation, low, high] = figures_of(estimate, decimals);
        rows.push_back({{"count", estimate.count},
                        {"mean", estimate.mean},
                        {"deviation", estimate.deviation},
                        {"low", estimate.low},
                        {"high", estimate.high},
                        {"figures", {{"mean", mean}, {"deviation", deviation}, {"low", low}, {"high", high}}}});
    }
    return rows;
}

Json goal_json(const Goal& goal) {
    Json constraints = Json::array();
    for (const Constraint& constraint : goal.constraints) {
        constraints.push_back(constraint.text);
    }
    return {{"measure", goal.measure}, {"maximises", goal.maximise}, {"constraints", constraints}};
}

Json verdict_json(const Verdict& verdict) {
    Json standings = Json::array();
    for (const Standing standing : verdict.standings) {
        standings.push_back(name_of(standing));
    }
    return {{"standings", standings},
            {"leaders", verdict.leaders},
            {"isClear", verdict.is_clear},
            {"isConfident", verdict.is_confident}};
}

Json caveat_json(const Caveat& caveat) {
    return {{"replications", caveat.replications}, {"share", caveat.share}, {"hasConstants", caveat.has_constants}};
}

}  // namespace

Json plan_json(const Plan& plan) {
    Json factors = Json::array();
    for (const Factor& factor : plan.grid.factors()) {
        factors.push_back({{"name", factor.name}, {"values", factor.values}});
    }
    return {{"factors", factors},
            {"scenarios", plan.grid.size()},
            {"namesMeasures", !plan.measures.empty()},
            {"hasFixedSize", plan.first_replications == plan.most_replications},
            {"choosesWarmup", plan.chooses_warmup},
            {"confidence", plan.confidence},
            {"seed", std::to_string(plan.settings.random.seed)},
            {"goal", plan.goal ? goal_json(*plan.goal) : Json()}};
}

Json findings_json(const Plan& plan, const StudyFindings& findings, int decimals) {
    const std::size_t shown = std::min(findings.measures.size(), most_estimates_shown / plan.grid.size());
    Json scenarios = Json::array();
    for (const ScenarioFindings& found : findings.scenarios) {
        const std::size_t scenario = scenarios.size();
        const std::optional<std::size_t> neighbour = plan.grid.neighbour(scenario);
        scenarios.push_back({{"name", plan.grid.describe(scenario)},
                             {"values", plan.grid.values(scenario)},
                             {"neighbour", neighbour ? Json(*neighbour) : Json()},
                             {"completed", found.completed},
                             {"stopped", found.stopped},
                             {"isExact", found.is_exact},
                             {"estimates", estimates_json(found.estimates, shown, decimals)},
                             {"differences", estimates_json(found.differences, shown, decimals)}});
    }
    const std::optional<Caveat> caveat = caveat_of(plan, findings);
    return {{"measures", std::vector(findings.measures.begin(), findings.measures.begin() + std::ptrdiff_t(shown))},
            {"measuresLeftOut", findings.measures.size() - shown},
            {"scenarios", std::move(scenarios)},
            {"warmup", findings.warmup},
            {"verdict", findings.verdict ? verdict_json(*findings.verdict) : Json()},
            {"caveat", caveat ? caveat_json(*caveat) : Json()}};
}

Json study_warnings_json(const std::vector<StudyWarning>& warnings) {
    constexpr std::array kinds{"unusedEntity", "unsettledPilots", "runsTooShort",    "emptyMean",  "growingQueue",
                               "stopped",      "cutShort",        "missedPrecision", "reachedMost"};
    Json rows = Json::array();
    for (const StudyWarning& warning : warnings) {
        rows.push_back({{"kind", kinds.at(static_cast<std::size_t>(warning.kind))},
                        {"message", warning.message},
                        {"scenario", warning.scenario ? Json(*warning.scenario) : Json()},
                        {"subject", warning.subject},
                        {"amount", warning.amount}});
    }
    return rows;
}

}  // namespace simrun::apps
